// Everything that a link holds.

import type { Target } from "../src/index.js";

export interface File {
  name: string;
  text: string;
}

export interface State {
  /** The first is compiled. */
  files: [File, ...File[]];
  /** The name of the file in the editor. */
  shown: string;
  target: Target;
  view: keyof typeof VIEWS;
  /** A function's name, or `LIBRARY`. */
  entry: string;
  model: string;
  flags: string;
  runOptions: string;
  mesh: keyof typeof MESHES;
  /** What the preview's controls have been set to. */
  values: Record<string, number[]>;
}

export const TARGETS: Record<Target, string> = {
  dxil: "DXIL",
  dxbc: "DXBC",
  spirv: "SPIR-V",
  msl: "Metal",
  glsl: "GLSL",
  wgsl: "WGSL",
};
export const VIEWS = { output: "Output", reflection: "Reflection", layout: "Layout" };
export const MESHES = { torus: "Torus", sphere: "Sphere", plane: "Plane" };
export const MODELS = ["4_0", "4_1", "5_0", "5_1", ...Array.from({ length: 10 }, (_, minor) => `6_${minor}`)];
export const LIBRARY = "*";
export const MOST_FILES = 100;
/** Of a link's state, once unpacked. */
const MOST_BYTES = 4 << 20;

/** A path that cannot be taken for a flag, or lead out of the folder. */
export function isFileName(name: unknown): name is string {
  return (
    typeof name === "string" &&
    name.length <= 100 &&
    name.split("/").every((part) => /^[\p{L}\p{N}_][\p{L}\p{N}_. +-]*$/u.test(part))
  );
}

/** Takes what is sound of a value from a link or from storage. Throws if its files are not. */
export function stateOf(value: unknown): State {
  const given = Object(value) as Record<string, unknown>;
  const files: File[] = Array.isArray(given.files) ? given.files.map((it) => ({ name: it?.name, text: it?.text })) : [];
  const [main, ...others] = files;
  const names = files.map((it) => it.name);
  if (
    !main ||
    files.length > MOST_FILES ||
    new Set(names).size < files.length ||
    !files.every((it) => isFileName(it.name) && typeof it.text === "string")
  ) {
    throw new Error("its files are missing or misnamed");
  }
  const text = (key: string) => (typeof given[key] === "string" ? given[key] : "");
  const oneOf = <T extends string>(key: string, all: string[], usual: T) =>
    all.includes(text(key)) ? (text(key) as T) : usual;
  const values = Object.entries(Object(given.values)).filter(
    ([, it]) => Array.isArray(it) && it.every(Number.isFinite),
  );
  return {
    // The editor has one kind of line ending.
    files: [main, ...others].map((it) => ({ ...it, text: it.text.replace(/\r\n?/g, "\n") })) as State["files"],
    shown: oneOf("shown", names, main.name),
    target: oneOf<Target>("target", Object.keys(TARGETS), "wgsl"),
    view: oneOf<State["view"]>("view", Object.keys(VIEWS), "output"),
    entry: text("entry"),
    model: oneOf("model", MODELS, "6_0"),
    flags: text("flags"),
    runOptions: text("runOptions"),
    mesh: oneOf<State["mesh"]>("mesh", Object.keys(MESHES), "torus"),
    values: Object.fromEntries(values) as State["values"],
  };
}

/** What follows the `#` of a link. */
export async function pack(state: State): Promise<string> {
  const json = new Blob([JSON.stringify(state)]);
  if (json.size > MOST_BYTES) throw new Error(`a link holds at most ${MOST_BYTES >> 20} MiB`);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const letters = Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte));
  return `1.${btoa(letters.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function unpack(fragment: string): Promise<State> {
  if (!fragment.startsWith("1.")) throw new Error("it is not in a form that this page knows");
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError();
      next.enqueue(chunk);
    },
  });
  const read = async () => {
    const packed = Uint8Array.from(atob(fragment.slice(2).replaceAll("-", "+").replaceAll("_", "/")), (it) =>
      it.charCodeAt(0),
    );
    return new Response(
      new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
    ).json();
  };
  const value = await read().catch(() => {
    throw new Error(size > MOST_BYTES ? `it holds more than ${MOST_BYTES >> 20} MiB` : "it is cut short or damaged");
  });
  return stateOf(value);
}
