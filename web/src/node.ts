// Node's entry point, since its `fetch` reads no files.

import { readFile } from "node:fs/promises";
import { type Compiler, load as loadAnywhere } from "./index.js";

export * from "./index.js";

export async function load(
  wasm: string | URL | BufferSource = new URL("hlslc.wasm", import.meta.url),
): Promise<Compiler> {
  const isFile = wasm instanceof URL ? wasm.protocol === "file:" : typeof wasm === "string" && !/^https?:/.test(wasm);
  return loadAnywhere(isFile ? new Uint8Array(await readFile(wasm as string | URL)) : wasm);
}
