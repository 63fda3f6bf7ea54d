// Answers each line of JSON from dawn.py with one. The argument is the address of the `webgpu` package.

import { createInterface } from "node:readline";
import { answer, open } from "./webgpu.mjs";

const { create, globals } = await import(process.argv[2]);
/** @type {GPU} */
const gpu = create([]);
// Dawn shuts down when `gpu` is collected.
Object.assign(globalThis, globals, { gpu });
const isOpen = await open(gpu);

for await (const line of createInterface({ input: process.stdin })) {
  const result = isOpen ? answer(JSON.parse(line)) : Promise.resolve({ missing: "lavapipe" });
  console.log(JSON.stringify(await result.catch((error) => ({ error: String(error) }))));
}
process.exit(0);
