import { type Contents, Crash, Instance, type System } from "./module.js";
import type { Reflection } from "./reflection.js";

export type Target = "dxil" | "dxbc" | "spirv" | "msl" | "glsl" | "wgsl";

export interface Options {
  /** The main file. Without it, that comes from `include` too. */
  source?: Contents;
  /** The main file's path, which messages name and includes are relative to. `shader.hlsl` by default. */
  name?: string;
  /** `dxil` by default. */
  target?: Target;
  /** The stage and shader model, such as `ps_6_0`. */
  profile?: string;
  /** `main` by default. */
  entry?: string;
  /** `true` defines a macro as 1, and `false` leaves it undefined. */
  defines?: Record<string, string | number | boolean>;
  includeFolders?: string[];
  /** Any of the program's flags, a word each. Those that name output files are ignored. */
  flags?: string[];
  /** Gives a file, or `undefined` to send the search on to the next folder. No other file is ever read. */
  include?: (path: string) => Contents | undefined;
  /** Also gives binary code as `text`. */
  listing?: boolean;
  reflection?: boolean;
}

/** Lines and columns count from 1. Columns and lengths count bytes of UTF-8. */
export interface Location {
  file: string;
  line: number;
  column: number;
  length: number;
}

export interface Diagnostic {
  severity: "error" | "warning";
  /** Such as `H0400`. */
  code: string;
  /** The name by which `-Wno-…` silences it. */
  flag: string | null;
  message: string;
  location: Location | null;
  notes: { message: string; location: Location | null }[];
  /** Text that mends the problem when it replaces the location's. */
  fix: string | null;
}

export interface Output {
  succeeded: boolean;
  /** The bytes that `-Fo` writes. */
  code?: Uint8Array;
  /** Metal, GLSL or WGSL; the listing that was asked for; or what `-P` gives. */
  text?: string;
  reflection?: Reflection;
  rootSignature?: Uint8Array;
  pdb?: Uint8Array;
  pdbName?: string;
  diagnostics: Diagnostic[];
  /** The diagnostics as the program prints them. */
  messages: string;
  /** The main file, then each included one. */
  dependencies: string[];
}

/** A file, and a line counted from 1. */
export type Origin = [file: string, line: number] | null;

type Described = Pick<Output, "diagnostics" | "messages" | "dependencies"> &
  Record<"text" | "reflection" | "pdbName", string | null>;

const TARGET_FLAGS: Record<Target, string[]> = {
  dxil: [],
  dxbc: ["-dxbc"],
  spirv: ["-spirv"],
  msl: ["-msl"],
  glsl: ["-glsl"],
  wgsl: ["-wgsl"],
};

/** The command line for some options, without the main file. */
export function flagsOf({
  target = "dxil",
  profile,
  entry,
  defines = {},
  includeFolders = [],
  flags = [],
}: Options): string[] {
  if (!Object.hasOwn(TARGET_FLAGS, target))
    throw new TypeError(`'${target}' is not one of ${Object.keys(TARGET_FLAGS).join(", ")}`);
  const defined = Object.entries(defines).filter(([, value]) => value !== false);
  return [
    ...TARGET_FLAGS[target],
    ...(profile ? [`-T${profile}`] : []),
    ...(entry ? ["-E", entry] : []),
    ...defined.map(([name, value]) => `-D${name}=${value === true ? 1 : value}`),
    ...includeFolders.map((folder) => `-I${folder || "."}`),
    ...flags,
  ];
}

function inputOf({ name = "shader.hlsl", source, include }: Options) {
  // The search for a header beside the main file starts its path with `./`.
  const read = (path: string) =>
    path === name && source !== undefined ? source : include?.(path === name ? path : path.replace(/^(\.\/)+/, ""));
  return { name, system: { read } };
}

/** Keep one for many compiles: it lexes and checks once the headers that they share. */
export class Compiler {
  /** For `new Compiler` in a worker, which can be sent it. */
  readonly module: WebAssembly.Module;
  #instance: Instance;

  constructor(module: WebAssembly.Module) {
    this.module = module;
    this.#instance = new Instance(module);
  }

  /** A fault of the shader or of a flag is a diagnostic, and is not thrown. */
  compile(options: Options): Output {
    const { name, system } = inputOf(options);
    const listing = Boolean(options.listing) || ["msl", "glsl", "wgsl"].includes(options.target ?? "");
    const request = {
      kind: "compile",
      name,
      flags: flagsOf(options),
      listing,
      reflection: Boolean(options.reflection),
    };
    try {
      const { result, parts } = this.#instance.call<Described>(request, system);
      return {
        ...result,
        ...parts,
        succeeded: result.diagnostics.every((it) => it.severity !== "error"),
        text: result.text ?? undefined,
        pdbName: result.pdbName ?? undefined,
        reflection: result.reflection ? JSON.parse(result.reflection) : undefined,
      };
    } catch (crash) {
      if (!(crash instanceof Crash)) throw crash;
      const { code, message } = crash;
      const diagnostic: Diagnostic = {
        severity: "error",
        code,
        flag: null,
        message,
        location: null,
        notes: [],
        fix: null,
      };
      return { succeeded: false, diagnostics: [diagnostic], messages: render(crash), dependencies: [name] };
    }
  }

  /** Where each line of the listing comes from. Empty if the compile fails. */
  origins(options: Options): Origin[] {
    const { name, system } = inputOf(options);
    try {
      return this.#instance.call<Origin[]>({ kind: "origins", name, flags: flagsOf(options) }, system).result;
    } catch (crash) {
      if (crash instanceof Crash) return [];
      throw crash;
    }
  }

  /** Runs the program, such as with `["test", "shader.hlsl"]`, and says whether it succeeded. */
  command(words: string[], system: System): boolean {
    try {
      // A command never frees its tables, so it has a memory of its own.
      return new Instance(this.module).call<boolean>({ kind: "command", words: ["hlslc", ...words] }, system).result;
    } catch (crash) {
      if (!(crash instanceof Crash)) throw crash;
      system.printError(render(crash));
      return false;
    }
  }
}

function render({ message, code }: Crash): string {
  return `hlslc: error: ${message} [${code}]\n`;
}

/** The language server, without a transport. Its files are the documents that are open. */
export class LanguageServer {
  #instance: Instance;

  constructor(module: WebAssembly.Module) {
    this.#instance = new Instance(module);
  }

  /** Takes a JSON-RPC message, and gives those to send in return. After a `Crash`, start again with `initialize`. */
  handle(message: object): object[] {
    return this.#send({ kind: "lsp", message });
  }

  /** Checks the documents that have changed. */
  diagnostics(): object[] {
    return this.#send({ kind: "diagnostics" });
  }

  #send(request: object): object[] {
    return this.#instance.call<object[]>(request).result.map((message) => ({ jsonrpc: "2.0", ...message }));
  }
}
