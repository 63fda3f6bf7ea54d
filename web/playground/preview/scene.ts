// What the preview supplies: meshes, a texture, and the uniforms that it knows by name.

import { mat4, vec3 } from "wgpu-matrix";
import type { State } from "../state.js";

export interface Mesh {
  /** Triangles, with four floats for each of `SEMANTICS` in a vertex. */
  vertices: Float32Array<ArrayBuffer>;
  count: number;
}

const SEMANTICS = ["POSITION", "NORMAL", "TEXCOORD", "TANGENT", "COLOR"];
export const VERTEX_BYTES = 16 * SEMANTICS.length;

/** Any other semantic reads the colour. */
export function offsetInVertex(semantic: string): number {
  const index = SEMANTICS.indexOf(semantic.replace(/^SV_/, ""));
  return 16 * (index < 0 ? SEMANTICS.length - 1 : index);
}

const { sin, cos, PI } = Math;
const SURFACES: Record<State["mesh"], (u: number, v: number) => number[]> = {
  torus: (u, v) => {
    const radius = 0.85 + 0.36 * cos(2 * PI * v);
    return [radius * sin(2 * PI * u), -0.36 * sin(2 * PI * v), radius * cos(2 * PI * u)];
  },
  sphere: (u, v) => [sin(PI * v) * sin(2 * PI * u), cos(PI * v), sin(PI * v) * cos(2 * PI * u)],
  plane: (u, v) => [2 * u - 1, 0, 2 * v - 1],
};
const [COLUMNS, ROWS] = [64, 32];

export function meshOf(name: State["mesh"]): Mesh {
  const surface = SURFACES[name];
  const vertex = (u: number, v: number) => {
    // Just off the poles, where a sphere has no tangent.
    const [inner, step] = [0.001 + 0.998 * v, 0.001];
    const along = vec3.normalize(vec3.sub(surface(u + step, inner), surface(u - step, inner)));
    const down = vec3.normalize(vec3.sub(surface(u, inner + step), surface(u, inner - step)));
    return [...surface(u, v), 1, ...vec3.cross(down, along), 0, u, v, 0, 1, ...along, 1, u, v, 1, 1];
  };
  const grid = Array.from({ length: (COLUMNS + 1) * (ROWS + 1) }, (_, at) =>
    vertex((at % (COLUMNS + 1)) / COLUMNS, Math.floor(at / (COLUMNS + 1)) / ROWS),
  );
  const corners = [0, 1, COLUMNS + 1, 1, COLUMNS + 2, COLUMNS + 1];
  const cells = Array.from({ length: COLUMNS * ROWS }, (_, at) => at + Math.floor(at / COLUMNS));
  return {
    vertices: new Float32Array(cells.flatMap((at) => corners.flatMap((it) => grid[at + it] ?? []))),
    count: cells.length * corners.length,
  };
}

export const TEXTURE_SIZE = 256;

/** A chequerboard, as RGBA. */
export function texels(): Uint8Array<ArrayBuffer> {
  return Uint8Array.from({ length: 4 * TEXTURE_SIZE ** 2 }, (_, at) => {
    const [x, y] = [(at >> 2) % TEXTURE_SIZE, Math.floor((at >> 2) / TEXTURE_SIZE)];
    return at % 4 === 3 || ((x >> 4) + (y >> 5)) % 2 ? 255 : 150;
  });
}

export interface Moment {
  seconds: number;
  size: [number, number];
  /** In pixels from the top left. */
  pointer: [number, number];
}

const EYE = [0, 0, 3.8];
const world = ({ seconds }: Moment) => mat4.rotateY(mat4.rotateX(mat4.rotationZ(0.3), 0.75), 0.3 * seconds);
const view = () => mat4.lookAt(EYE, [0, 0, 0], [0, 1, 0]);
const projection = ({ size }: Moment) =>
  mat4.perspective(2 * Math.atan(0.37 * Math.max(1, size[1] / size[0])), size[0] / size[1], 0.1, 100);
const camera = (moment: Moment) => mat4.mul(projection(moment), view());

type Supplier = readonly [name: RegExp, what: string, value: (moment: Moment) => ArrayLike<number>];

/** Each is column-major and takes a column on its right. The first row that matches counts. */
export const MATRICES: Supplier[] = [
  [/mvp|wvp|(world|model).*view.*proj/i, "world, view, projection", (it) => mat4.mul(camera(it), world(it))],
  [/view.*proj|^vp$/i, "view, projection", camera],
  [/proj/i, "projection", projection],
  [/(world|model).*view/i, "world, view", (it) => mat4.mul(view(), world(it))],
  [/view/i, "view", view],
  [/world|model|normal/i, "world", world],
  [/(?:)/, "identity", () => mat4.identity()],
];

export const VECTORS: Supplier[] = [
  [/^(?:[giu]_?|_)?time$/i, "seconds", (it) => [it.seconds]],
  [/resolution|(?:screen|viewport)_?size/i, "size in pixels", (it) => it.size],
  [/mouse|pointer/i, "pointer", (it) => it.pointer],
  [/^eye|camera_?pos/i, "camera", () => EYE],
];
