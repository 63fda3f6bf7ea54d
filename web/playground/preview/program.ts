// The two shaders of a preview, made safe to hand to a GPU.

import type { Reflection, reflection, Target } from "../../src/index.js";
import type { Mesh } from "./scene.js";

export interface Shader {
  text: string;
  reflection: Reflection;
}

export interface Frame {
  /** By the name of a resource. */
  buffers: Map<string, ArrayBuffer>;
  mesh: Mesh;
}

/** Resolves once the GPU has finished. */
export type Draw = (frame: Frame) => Promise<void>;

export interface Backend {
  name: string;
  target: Target;
  flags: string[];
  isLost(): boolean;
  /** What an earlier call gave must no longer be used. */
  link(vertex: Shader, pixel: Shader): Promise<Draw>;
}

/** Of all the loops of one vertex or pixel together. */
export const MOST_ROUNDS = 4096;
/** Once every call is inlined, as drivers do. */
const MOST_LINES = 50_000;
const LOOP = /^\s*(?:(?:for|while) \(.*|loop |do )\{$/gm;

export function hasLoops({ text }: Shader): boolean {
  return text.search(LOOP) >= 0;
}

/** Nothing can stop a GPU, so each loop counts its rounds. A pixel that runs out of them is discarded. */
export function guarded(shader: Shader): Shader {
  const { text, reflection } = shader;
  if (inlinedLines(text) > MOST_LINES)
    throw new Error(`the preview takes at most ${MOST_LINES} lines once calls are inlined`);
  if (!hasLoops(shader)) return shader;
  let name = "rounds";
  while (text.includes(name)) name += "9";
  const isPixel = reflection.entry_points[0]?.stage === "pixel";
  const isOver = `${name} > ${MOST_ROUNDS}`;
  const count = (leave: string) => text.replace(LOOP, `$& ${name}++; if (${isOver}) { ${leave} }`);
  if (reflection.target === "glsl") {
    // GLSL's `discard` hides a `break` after it, and a driver may go on running a discarded pixel.
    const inner = count("break;")
      .replace(/^(?:(?:#|\/\/).*\n)*/, `$&highp int ${name} = 0;\n`)
      .replace(/^void main\(/m, `void ${name}Main(`);
    return {
      reflection,
      text: `${inner}\nvoid main() { ${name}Main(); ${isPixel ? `if (${isOver}) discard;` : ""} }\n`,
    };
  }
  const counted = count(isPixel ? "discard; break;" : "break;");
  const relaxed = text.includes("diagnostic(off, derivative_uniformity)")
    ? ""
    : "diagnostic(off, derivative_uniformity);\n";
  return { reflection, text: `${relaxed}${counted}\nvar<private> ${name} = 0;\n` };
}

/** Of the longest function. hlslc writes callees first, and each function's head and end at the margin. */
function inlinedLines(text: string): number {
  const sizes = new Map<string, number>();
  let [name, size, most] = ["", 0, 0];
  for (const line of text.split("\n")) {
    const called = Array.from(line.matchAll(/\b(\w+)\(/g), (it) => it[1] ?? "");
    if (/^\w.*\(/.test(line)) [name, size] = [called[0] ?? "", 0];
    else if (line === "}") sizes.set(name, Math.max(size, sizes.get(name) ?? 0));
    else size += called.reduce((sum, it) => sum + (sizes.get(it) ?? 0), 1);
    most = Math.max(most, size);
  }
  return most;
}

/** HLSL for a triangle that covers the picture, with the outputs that a pixel shader wants. */
export function fullScreenVertex(pixel: Reflection): string {
  const varyings = (pixel.entry_points[0]?.inputs ?? []).filter((it) => !/^SV_/i.test(it.semantic));
  const params = varyings.map((it, at) => `, out ${it.type_name} v${at} : ${it.semantic}${it.semantic_index}`);
  const sets = varyings.map((it, at) => `v${at} = (${it.type_name})float4(uv, 0, 1);`);
  return `float4 main(uint id : SV_VertexID${params.join("")}) : SV_Position {
    float2 uv = float2(id & 1, id >> 1) * 2;
    ${sets.join(" ")}
    return float4(uv * float2(2, -2) + float2(-1, 1), 0.5, 1);
  }`;
}

/** The inputs that come from the mesh. */
export function attributesOf({ reflection }: Shader): { location: number; semantic: string }[] {
  const inputs = (reflection.entry_points[0]?.inputs ?? []).filter((it) => it.location !== null);
  return inputs.map(({ location, semantic, type_name, name }) => {
    if (!/^(float|half|min16float)\d?$/.test(type_name))
      throw new Error(`the vertex input '${name}' of type ${type_name} is not implemented in the preview`);
    return { location: location ?? 0, semantic: semantic.toUpperCase() };
  });
}

/** What the preview binds for a variable. */
export function kindOf({ reflection }: Shader, binding: reflection.Binding): "buffer" | "texture" | "sampler" {
  const resource = reflection.resources.find((it) => it.name === binding.resource);
  const kind = resource?.is_writable ? "writable resource" : resource?.kind;
  if (kind === "constant_buffer" || kind === "push_constants" || kind === "structured_buffer") return "buffer";
  if (kind === "sampler") return "sampler";
  const isFloat = /^(float|half|min16float)$/.test(resource?.contents?.scalar ?? "");
  if (kind === "texture" && resource?.shape === "2D" && isFloat && binding.layout.sampleType !== "depth")
    return "texture";
  throw new Error(
    `binding '${binding.resource}', a ${kind?.replaceAll("_", " ")} of this kind, is not implemented in the preview`,
  );
}
