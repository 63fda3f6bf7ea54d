// The buffers of a preview, and a control for each value in them.

import type { Reflection } from "../../src/index.js";
import { h } from "../dom.js";
import { type Field, fieldsOf, offsetsOf, scalarBytes, take } from "../fields.js";
import type { State } from "../state.js";
import { MATRICES, type Moment, VECTORS } from "./scene.js";

/** Of a structured buffer. */
const ELEMENTS = 2;
const MOST_FIELDS = 256;
const MOST_BYTES = 1 << 16;

interface Uniform extends Field {
  control: HTMLElement;
  /** Its scalars, row by row. */
  value(moment: Moment): ArrayLike<number>;
}

export class Uniforms {
  #buffers = new Map<string, { bytes: ArrayBuffer; uniforms: Uniform[] }>();
  #state: State;
  #changed: () => void;

  /** The controls write into the state's values. */
  constructor(stages: Reflection[], state: State, changed: () => void) {
    [this.#state, this.#changed] = [state, changed];
    for (const all of stages) {
      for (const { name, contents, stride, kind } of all.resources) {
        const isBound = all.bindings.some((it) => it.resource === name);
        if (!isBound || !contents || kind === "texture" || this.#buffers.has(name)) continue;
        const type =
          stride === null
            ? contents
            : { ...contents, dimensions: [{ length: ELEMENTS, stride }, ...contents.dimensions] };
        const size = stride === null ? Math.ceil(contents.size / 16) * 16 : ELEMENTS * stride;
        if (size > MOST_BYTES)
          throw new Error(`'${name}' has more than the ${MOST_BYTES} bytes that the preview binds`);
        const fields = take(fieldsOf(all, type, stride === null ? "" : name), MOST_FIELDS);
        this.#buffers.set(name, { bytes: new ArrayBuffer(size), uniforms: fields.map((it) => this.#uniform(it, all)) });
      }
    }
  }

  /** Those that can be set come first. */
  get controls(): HTMLElement[] {
    const all = [...this.#buffers.values()].flatMap((it) => it.uniforms.map((uniform) => uniform.control));
    return all.sort((a, b) => Number(!a.querySelector("input")) - Number(!b.querySelector("input")));
  }

  at(moment: Moment): Map<string, ArrayBuffer> {
    for (const { bytes, uniforms } of this.#buffers.values()) {
      const view = new DataView(bytes);
      for (const uniform of uniforms) {
        const value = uniform.value(moment);
        const write = isFloat(uniform) ? view.setFloat32 : view.setInt32;
        for (const [index, offset] of offsetsOf(uniform).entries()) write.call(view, offset, value[index] ?? 0, true);
      }
    }
    return new Map([...this.#buffers].map(([name, it]) => [name, it.bytes]));
  }

  #uniform(field: Field, all: Reflection): Uniform {
    const { path, type } = field;
    if (scalarBytes(type) !== 4) throw new Error(`'${path}' of type ${type.scalar} is not implemented in the preview`);
    const name =
      path
        .replace(/\[\d+\]/g, "")
        .split(".")
        .at(-1) ?? "";
    const row = (...inputs: HTMLElement[]) =>
      h("div", { className: "control" }, h("span", { title: path }, path), ...inputs);
    const [, what, supply] = (type.rows ? MATRICES : VECTORS).find((it) => it[0].test(name)) ?? [];
    if (supply) {
      // A shader that puts the vector on the left wants the transpose.
      const asSecond = new RegExp(String.raw`,\s*(?:\(\w+\)\s*)?(?:\w+\.)*${name.replace(/\W/g, ".")}\s*\)`);
      const isOnRight = this.#state.files.some((it) => asSecond.test(it.text));
      const entry = (matrix: ArrayLike<number>, index: number) => {
        const [row, column] = [Math.floor(index / type.columns), index % type.columns];
        return matrix[isOnRight ? row * 4 + column : column * 4 + row] ?? 0;
      };
      const value = (moment: Moment) => {
        const given = supply(moment);
        return type.rows ? Array.from({ length: type.rows * type.columns }, (_, index) => entry(given, index)) : given;
      };
      return { ...field, control: row(h("span", { className: "note" }, what)), value };
    }
    const isColour = isFloat(field) && type.columns >= 3 && /colou?r|tint|albedo|ambient/i.test(name);
    const { values } = this.#state;
    const given = Object.hasOwn(values, path)
      ? values[path]
      : all.default_values.find((it) => it.name === path)?.values;
    const value = Array.from(
      { length: type.columns },
      (_, at) => given?.[at] ?? (isFloat(field) && !isColour ? 0.5 : 1),
    );
    const set = (first: number, ...numbers: number[]) => {
      if (!numbers.every(Number.isFinite)) return;
      value.splice(first, numbers.length, ...numbers);
      this.#state.values = { ...this.#state.values, [path]: value };
      this.#changed();
    };
    return {
      ...field,
      control: row(...(isColour ? colourInputs : numberInputs)(field, value, set)),
      value: () => value,
    };
  }
}

type Setter = (first: number, ...numbers: number[]) => void;

function isFloat({ type }: Field): boolean {
  return /float|half/.test(type.scalar ?? "");
}

function colourInputs(field: Field, value: number[], set: Setter): HTMLElement[] {
  const digits = value.slice(0, 3).map((it) =>
    Math.round(255 * Math.max(0, Math.min(it, 1)))
      .toString(16)
      .padStart(2, "0"),
  );
  const oninput = () => set(0, ...[1, 3, 5].map((at) => Number.parseInt(input.value.slice(at, at + 2), 16) / 255));
  const input = h("input", { type: "color", value: `#${digits.join("")}`, ariaLabel: field.path, oninput });
  return [input, ...numberInputs(field, value, set).slice(3)];
}

function numberInputs(field: Field, value: number[], set: Setter): HTMLElement[] {
  const step = isFloat(field) ? "any" : "1";
  const inputs = value.map((number, at) => {
    const ariaLabel = value.length > 1 ? `${field.path}.${"xyzw"[at]}` : field.path;
    const isBool = field.type.scalar === "bool";
    const input = h(
      "input",
      isBool
        ? { type: "checkbox", checked: number !== 0, ariaLabel }
        : { type: "number", step, value: `${+number.toPrecision(6)}`, ariaLabel },
    );
    input.oninput = () => set(at, isBool ? Number(input.checked) : input.valueAsNumber);
    return input;
  });
  const [only] = inputs;
  if (inputs.length > 1 || only?.type !== "number") return inputs;
  const start = value[0] ?? 0;
  const reach = isFloat(field) && Math.abs(start) < 1 ? 1 : Math.max(4, Math.ceil(3 * Math.abs(start)));
  const range = { min: `${start < 0 ? -reach : 0}`, max: `${reach}`, step: isFloat(field) ? `${reach / 100}` : "1" };
  const slider = h("input", { type: "range", ...range, value: `${start}`, ariaLabel: `${field.path} slider` });
  slider.oninput = () => {
    only.value = slider.value;
    set(0, slider.valueAsNumber);
  };
  only.addEventListener("input", () => {
    slider.value = only.value;
  });
  return [slider, only];
}
