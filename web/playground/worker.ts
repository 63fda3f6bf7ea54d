// Everything that runs the compiler.

import type { CompletionItem, Hover, Position } from "vscode-languageserver-types";
import { flagsOf } from "../src/compiler.js";
import { Compiler, type Options, type Target } from "../src/index.js";
import { Documents } from "./documents.js";
import { fullScreenVertex, type Shader } from "./preview/program.js";
import { LIBRARY, type State } from "./state.js";

export interface Entry {
  name: string;
  /** The start of its profile, such as `ps`. */
  stage: string;
}

let compiler: Compiler;
let documents: Documents;

/** Blanks part words, except within quotes. */
function split(line: string): string[] {
  return (line.match(/(?:[^\s"]|"[^"]*"?)+/g) ?? []).map((word) => word.replaceAll('"', ""));
}

function read({ files }: State, path: string): string | undefined {
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return files.find((it) => it.name === parts.join("/"))?.text;
}

function optionsOf(state: State, entry: Entry | undefined): Options {
  // Libraries and mesh shaders came with later models.
  const first = { lib: "6_3", ms: "6_5", as: "6_5" }[entry?.stage ?? "lib"] ?? "";
  return {
    name: state.files[0].name,
    target: state.target,
    profile: `${entry?.stage ?? "lib"}_${[state.model, first].sort()[1]}`,
    entry: entry?.name,
    flags: split(state.flags),
    include: (path) => read(state, path),
    reflection: true,
  };
}

function ask<T>(state: State, entry: Entry | undefined, name: string, method: string, params?: object) {
  return documents.ask<T>(state.files, flagsOf(optionsOf(state, entry)), name, method, params);
}

const methods = {
  build(state: State) {
    // As a pixel shader, since some targets take no library.
    const entries = ask<Entry[]>(state, { name: "main", stage: "ps" }, state.files[0].name, "hlslc/entryPoints") ?? [];
    const entry = state.entry === LIBRARY ? undefined : (entries.find((it) => it.name === state.entry) ?? entries[0]);
    const start = performance.now();
    const output = compiler.compile({ ...optionsOf(state, entry), listing: true });
    return { entries, entry, output, milliseconds: performance.now() - start };
  },

  origins: (state: State, entry: Entry | undefined) => compiler.origins(optionsOf(state, entry)),

  hover: (state: State, entry: Entry | undefined, position: Position) =>
    ask<Hover>(state, entry, state.shown, "textDocument/hover", { position }),

  complete: (state: State, entry: Entry | undefined, position: Position) =>
    ask<CompletionItem[]>(state, entry, state.shown, "textDocument/completion", { position }),

  /** The vertex and the pixel shader, as the browser takes them. */
  shaders(state: State, vertex: Entry | undefined, pixel: Entry, target: Target, flags: string[]): [Shader, Shader] {
    const compile = (options: Options) => {
      const { text, reflection, messages } = compiler.compile({
        ...options,
        target,
        flags: [...(options.flags ?? []), ...flags],
      });
      if (!text || !reflection) throw new Error(messages || "the flags ask for no code");
      return { text, reflection };
    };
    const last = compile(optionsOf(state, pixel));
    const filler = { source: fullScreenVertex(last.reflection), profile: "vs_6_0", reflection: true };
    return [compile(vertex ? optionsOf(state, vertex) : filler), last];
  },

  /** Without an entry point it runs the tests. */
  run(state: State, entry: Entry | undefined) {
    const pictures: [string, Uint8Array][] = [];
    let text = "";
    const own = entry ? ["run", "-E", entry.name, ...split(state.runOptions)] : ["test"];
    const succeeded = compiler.command([...own, state.files[0].name, ...split(state.flags)], {
      read: (path) => read(state, path),
      write: (path, bytes) => {
        if (!/\.png$/i.test(path)) throw new Error("the playground shows only .png files");
        pictures.push([path, bytes]);
      },
      print: (bytes) => (text += new TextDecoder().decode(bytes)),
      printError: (more) => (text += more),
    });
    return { succeeded, text, pictures };
  },
};

export type Methods = typeof methods;

self.onmessage = ({ data: { module, method, args } }) => {
  compiler ??= new Compiler(module);
  documents ??= new Documents(module);
  try {
    postMessage({ result: Reflect.apply(methods[method as keyof Methods], undefined, args) });
  } catch (error) {
    postMessage({ error: (error as Error).message });
  }
};
