import { Compiler } from "./compiler.js";

export type { Diagnostic, Location, Options, Origin, Output, Target } from "./compiler.js";
export { Compiler, LanguageServer } from "./compiler.js";
export type { Contents, System } from "./module.js";
export { Crash } from "./module.js";
export type * as reflection from "./reflection.js";
export type { Reflection } from "./reflection.js";

/** Loads `hlslc.wasm` from beside this file, or else from an address or from its bytes. */
export async function load(
  wasm: string | URL | BufferSource = new URL("hlslc.wasm", import.meta.url),
): Promise<Compiler> {
  if (typeof wasm !== "string" && !(wasm instanceof URL)) return new Compiler(await WebAssembly.compile(wasm));
  const response = await fetch(wasm);
  if (!response.ok) throw new Error(`cannot load ${wasm}: ${response.status} ${response.statusText}`);
  // Streaming would need the server to know the type of a `.wasm` file.
  return load(await response.arrayBuffer());
}
