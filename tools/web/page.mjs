// Fetches one request from browser.py, and posts the answer.

import { draw } from "./webgl.mjs";
import { answer, open } from "./webgpu.mjs";

/** @type {() => Promise<object>} */
async function work() {
  const request = await (await fetch("request")).json();
  if (request.webgl) return draw(request.sources, request.webgl);
  return (await open(navigator.gpu)) ? answer(request) : { missing: "a browser with WebGPU" };
}

const result = await work().catch((error) => ({ error: String(error) }));
await fetch("answer", { method: "POST", body: JSON.stringify(result) });
