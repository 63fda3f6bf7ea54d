// The live picture. One frame is on the GPU at a time, and a slow shader gets fewer pixels.

import { type Client, coalesced } from "../client.js";
import { byId, h, messageOf } from "../dom.js";
import type { State } from "../state.js";
import type { Entry } from "../worker.js";
import { attributesOf, type Backend, type Draw, guarded, hasLoops, MOST_ROUNDS } from "./program.js";
import { type Mesh, meshOf } from "./scene.js";
import { Uniforms } from "./uniforms.js";
import { webGl } from "./webgl.js";
import { webGpu } from "./webgpu.js";

/** A frame that takes longer halves the resolution, and one that takes under a quarter of it doubles it. */
const SLOW_MILLISECONDS = 240;
/** The resolution that new loops start at, as a part of the whole. */
const CAUTIOUS = 1 / 8;

export class Preview {
  #client: Client;
  #keep: () => void;
  #canvas = byId("stage").querySelector("canvas") as HTMLCanvasElement;
  #backend?: Backend;
  /** The code that `draw` runs. */
  #linked = "";
  #draw?: Draw;
  #uniforms?: Uniforms;
  #mesh?: [name: string, Mesh];
  #scale = 1;
  /** A driver may compile in the first frame, so its time says nothing. */
  #isFirstFrame = true;
  #seconds = 0;
  #lastFrame = 0;
  #isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  #pointer = [0.5, 0.5];

  /** `keep` saves the state after a control has changed it. */
  constructor(client: Client, keep: () => void) {
    [this.#client, this.#keep] = [client, keep];
    const [stage, button] = [byId("stage"), byId("pause")];
    const label = () => button.replaceChildren(this.#isPlaying ? "Pause" : "Play");
    label();
    button.onclick = () => {
      [this.#isPlaying, this.#lastFrame] = [!this.#isPlaying, performance.now()];
      label();
      this.#redraw();
    };
    stage.onpointermove = ({ clientX, clientY }) => {
      const { left, top, width, height } = stage.getBoundingClientRect();
      this.#pointer = [(clientX - left) / width, (clientY - top) / height];
      this.#redraw();
    };
    new ResizeObserver(() => this.#redraw()).observe(stage);
  }

  /** Draws the first pixel shader among some entry points, with the first vertex shader if there is one. */
  async show(state: State, entries: Entry[]) {
    try {
      const [vertex, pixel] = ["vs", "ps"].map((stage) => entries.find((it) => it.stage === stage));
      const backend = await this.#start();
      if (!pixel) return;
      const shaders = await this.#client.call("shaders", state, vertex, pixel, backend.target, backend.flags);
      const code = shaders[0].text + shaders[1].text;
      const uniforms = new Uniforms(
        shaders.map((it) => it.reflection),
        state,
        () => {
          this.#keep();
          this.#redraw();
        },
      );
      const loops = shaders.some(hasLoops);
      if (code !== this.#linked) {
        [this.#draw, this.#linked] = [undefined, ""];
        [this.#draw, this.#linked] = [await backend.link(guarded(shaders[0]), guarded(shaders[1])), code];
        [this.#scale, this.#isFirstFrame] = [loops ? CAUTIOUS : 1, true];
      }
      this.#uniforms = uniforms;
      if (this.#mesh?.[0] !== state.mesh) this.#mesh = [state.mesh, meshOf(state.mesh)];
      byId("mesh").hidden = attributesOf(shaders[0]).length === 0;
      const note = h("p", { className: "note" }, `A pixel whose loops pass ${MOST_ROUNDS} rounds is left out.`);
      byId("controls").replaceChildren(...uniforms.controls, ...(loops ? [note] : []));
      byId("preview-problem").hidden = true;
      this.#redraw();
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown) {
    [this.#draw, this.#linked] = [undefined, ""];
    byId("controls").replaceChildren();
    Object.assign(byId("preview-problem"), { hidden: false, textContent: `No preview.\n\n${messageOf(error)}` });
  }

  async #start(): Promise<Backend> {
    if (this.#backend?.isLost()) {
      // A canvas keeps its first context, even a lost one.
      const canvas = this.#canvas.cloneNode() as HTMLCanvasElement;
      canvas.removeAttribute("style");
      this.#canvas.replaceWith(canvas);
      [this.#canvas, this.#backend, this.#linked] = [canvas, undefined, ""];
    }
    this.#backend ??= (await webGpu(this.#canvas)) ?? webGl(this.#canvas);
    if (!this.#backend) throw new Error("This browser has neither WebGPU nor WebGL 2.");
    byId("backend").textContent = this.#backend.name;
    return this.#backend;
  }

  #redraw = coalesced(async () => {
    await new Promise(requestAnimationFrame);
    const canvas = this.#canvas;
    if (!this.#draw || !this.#uniforms || !this.#mesh || canvas.clientWidth === 0) return;
    const start = performance.now();
    if (this.#isPlaying) this.#seconds += Math.min(start - this.#lastFrame, 500) / 1000;
    this.#lastFrame = start;
    const pixels = (length: number) => Math.max(1, Math.round(length * Math.min(devicePixelRatio, 2) * this.#scale));
    const [width, height] = [pixels(canvas.clientWidth), pixels(canvas.clientHeight)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const [x = 0, y = 0] = this.#pointer;
    try {
      await this.#draw({
        buffers: this.#uniforms.at({ seconds: this.#seconds, size: [width, height], pointer: [x * width, y * height] }),
        mesh: this.#mesh[1],
      });
      if (this.#backend?.isLost()) throw new Error("The browser has taken the GPU away. The next edit tries again.");
    } catch (error) {
      return this.#fail(error);
    }
    const took = performance.now() - start;
    const isFirst = this.#isFirstFrame;
    // A still picture may take longer.
    const slow = SLOW_MILLISECONDS * (this.#isPlaying ? 1 : 5);
    const grows = took < slow / 4 && this.#scale < 1;
    if (grows) this.#scale *= 2;
    else if (took > slow && !isFirst) this.#scale = Math.max(this.#scale / 2, CAUTIOUS / 4);
    this.#isFirstFrame = false;
    // The browser draws the page with the same GPU, so leave it half of the time.
    if (took > 20) await new Promise((resolve) => setTimeout(resolve, took));
    if (this.#isPlaying || grows || isFirst) this.#redraw();
  });
}
