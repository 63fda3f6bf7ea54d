// Each buffer's bytes as a picture, sixteen to a row.

import type { Reflection, reflection } from "../src/index.js";
import { h } from "./dom.js";
import { type Field, fieldsOf, offsetsOf, scalarBytes, take, typeName } from "./fields.js";

const ROW = 16;
/** Of one buffer. */
const MOST_BYTES = 2048;
const MOST_BUFFERS = 32;

export function layoutsOf(all: Reflection): HTMLElement[] {
  const buffers = all.resources.filter(
    (it) => it.contents && (it.stride !== null || it.contents.struct_index !== null),
  );
  if (buffers.length === 0)
    return [h("p", { className: "note" }, "This shader has no constant or structured buffers.")];
  const shown = buffers.slice(0, MOST_BUFFERS).flatMap((it) => (it.contents ? picture(all, it, it.contents) : []));
  return buffers.length > MOST_BUFFERS
    ? [...shown, h("p", { className: "note" }, `and ${buffers.length - MOST_BUFFERS} more buffers`)]
    : shown;
}

function picture(all: Reflection, resource: reflection.Resource, contents: reflection.Type): HTMLElement[] {
  const size = resource.stride ?? contents.size;
  const owners = new Array<Field | undefined>(Math.min(size, MOST_BYTES)).fill(undefined);
  const hues = new Map<string, number>();
  for (const field of take(fieldsOf(all, contents, ""), MOST_BYTES)) {
    for (const at of offsetsOf(field)) owners.fill(field, at, at + scalarBytes(field.type));
  }
  const cell = (start: number, length: number) => {
    const field = owners[start];
    const what = field ? `${typeName(field.type)} ${field.path}` : "padding";
    const title = `${what}: ${length} bytes at ${start}`;
    const element = h(
      "span",
      { className: field ? "data" : "padding", title, ariaLabel: title, role: "img" },
      field ? field.path || resource.name : `${length}`,
    );
    // An array's elements share a colour, and the golden angle keeps neighbours apart.
    const member = field?.path.replace(/\[\d+\]/g, "");
    if (member !== undefined && !hues.has(member)) hues.set(member, 270 + hues.size * 137.5);
    element.style.cssText = `grid-column: span ${length}; --hue: ${hues.get(member ?? "") ?? 0}`;
    return element;
  };
  const rows = [];
  for (let start = 0; start < owners.length; start += ROW) {
    const row = h("div", { className: "row" }, h("span", { className: "offset" }, `${start}`));
    const end = Math.min(start + ROW, owners.length);
    for (let [first, at] = [start, start + 1]; at <= end; at++) {
      if (at < end && owners[at] === owners[first]) continue;
      row.append(cell(first, at - first));
      first = at;
    }
    rows.push(row);
  }
  const padding =
    size > MOST_BYTES ? `the first ${MOST_BYTES} are shown` : `${owners.filter((it) => !it).length} of them padding`;
  return [
    h(
      "h3",
      {},
      resource.name,
      h("span", {}, `${size} bytes${resource.stride === null ? "" : " an element"}, ${padding}`),
    ),
    ...rows,
  ];
}
