// One instance of the WebAssembly module. crates/wasm is the other side.

export type Contents = string | Uint8Array;

/** The files and the terminal that a command sees. What a method throws becomes an error of the command. */
export interface System {
  /** `undefined` for a file that does not exist. `-` is standard input. */
  read(path: string): Contents | undefined;
  write(path: string, bytes: Uint8Array): void;
  print(bytes: Uint8Array): void;
  printError(text: string): void;
  /** Of a plain file. With `isSame`, it keeps outputs from replacing inputs. */
  length?(path: string): number | undefined;
  isSame?(input: string, output: string): boolean;
  showsColours?: boolean;
}

/** In the order of `Service` in crates/wasm/src/channel.rs. */
const SERVICES = [
  "request",
  "reply",
  "part",
  "panic",
  "read",
  "length",
  "isSame",
  "write",
  "print",
  "printError",
  "showsColours",
] as const;
type Services = Record<(typeof SERVICES)[number], (text: string, bytes: Uint8Array) => unknown>;

const STATUS = { ok: 0, notFound: 1, brokenPipe: 2, failed: 3 };
const STATUS_OF_CODE: Record<string, number> = {
  ENOENT: STATUS.notFound,
  ENOTDIR: STATUS.notFound,
  EISDIR: STATUS.notFound,
  ENAMETOOLONG: STATUS.notFound,
  EPIPE: STATUS.brokenPipe,
};

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A request that ended in a trap. `code` is that of a diagnostic. */
export class Crash extends Error {
  readonly code: string;

  constructor(cause: unknown, panic: string | undefined) {
    // Firefox has a class of its own for an overflow.
    const isDeep = cause instanceof RangeError || (cause as Error).name === "InternalError";
    const deep = "the code is nested too deeply for the JavaScript engine's stack";
    const other =
      panic === undefined ? `the module ran out of memory, or has a fault: ${cause}` : `internal error: ${panic}`;
    super(isDeep ? deep : other, { cause });
    this.code = isDeep ? "H0004" : "H0006";
  }
}

export interface Reply<T> {
  result: T;
  parts: Record<string, Uint8Array>;
}

export class Instance {
  #module: WebAssembly.Module;
  #exports?: { memory: WebAssembly.Memory; serve(): void };
  #services?: Services;

  constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  /** Throws a `Crash` after a trap. The next request then starts with a new memory. */
  call<T>(request: object, system: Partial<System> = {}): Reply<T> {
    if (this.#services) throw new Error("a callback may not use the compiler that called it");
    const parts: Record<string, Uint8Array> = {};
    let reply = "";
    let panic: string | undefined;
    this.#exports ??= this.#instantiate();
    this.#services = {
      request: () => JSON.stringify(request, (_, it) => (typeof it === "string" ? wellFormed(it) : it)),
      reply: (text) => {
        reply = text;
      },
      part: (name, bytes) => {
        parts[name] = bytes;
      },
      panic: (text) => {
        panic = text;
      },
      read: (path) => contentsOf(system.read?.(path)),
      length: (path) => JSON.stringify(system.length?.(path)),
      isSame: (input, output) => JSON.stringify(system.isSame?.(input, decoder.decode(output))),
      write: (path, bytes) => void system.write?.(path, bytes),
      print: (_, bytes) => void system.print?.(bytes),
      printError: (text) => void system.printError?.(text),
      showsColours: () => JSON.stringify(system.showsColours),
    };
    try {
      this.#exports.serve();
    } catch (cause) {
      this.#exports = undefined;
      throw new Crash(cause, panic);
    } finally {
      this.#services = undefined;
    }
    const { result, error } = JSON.parse(reply);
    if (error) throw new TypeError(error);
    return { result, parts };
  }

  #instantiate() {
    let answer: Uint8Array = new Uint8Array();
    let status = STATUS.ok;
    // Addresses past 2 GiB arrive as negative numbers.
    const view = (at: number, length: number) => new Uint8Array(exports.memory.buffer, at >>> 0, length >>> 0);
    const put = (service: number, text: number, textLength: number, bytes: number, length: number) => {
      let given: unknown;
      try {
        const serve = this.#services?.[SERVICES[service] ?? "panic"];
        given = serve?.(decoder.decode(view(text, textLength)), view(bytes, length).slice());
        status = STATUS.ok;
      } catch (error) {
        given = error instanceof Error ? error.message : String(error);
        status = STATUS_OF_CODE[(error as { code?: string } | undefined)?.code ?? ""] ?? STATUS.failed;
      }
      answer = given instanceof Uint8Array ? given : encoder.encode(typeof given === "string" ? given : "");
      return answer.length;
    };
    const take = (at: number) => {
      view(at, answer.length).set(answer);
      return status;
    };
    const instance = new WebAssembly.Instance(this.#module, { hlslc: { put, take } });
    const exports = instance.exports as { memory: WebAssembly.Memory; serve(): void };
    return exports;
  }
}

/** Rust has no string with half of a surrogate pair. */
function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "\ufffd");
}

function contentsOf(file: unknown): Contents {
  if (typeof file === "string") return file;
  if (ArrayBuffer.isView(file)) return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  if (file === undefined || file === null) throw Object.assign(new Error("no such file"), { code: "ENOENT" });
  throw new TypeError("the callback must return a string, a Uint8Array or undefined, and cannot be asynchronous");
}
