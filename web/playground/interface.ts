// The reflection as tables, and as the JSON that `--reflect` writes.

import type { Reflection, reflection } from "../src/index.js";
import { h } from "./dom.js";

const MOST_ROWS = 200;

function table(title: string, heads: string[], rows: unknown[][]): HTMLElement[] {
  if (rows.length === 0) return [];
  const row = (tag: "th" | "td", cells: unknown[]) => h("tr", {}, ...cells.map((it) => h(tag, {}, String(it ?? "–"))));
  const count = rows.length > MOST_ROWS && h("span", {}, `the first ${MOST_ROWS} of ${rows.length}`);
  return [
    h("h3", {}, title, count),
    h("table", {}, row("th", heads), ...rows.slice(0, MOST_ROWS).map((it) => row("td", it))),
  ];
}

export function interfaceOf(all: Reflection): HTMLElement[] {
  const yes = (is: boolean) => (is ? "yes" : "no");
  const resource = (it: reflection.Resource) => {
    const kind = `${it.is_writable ? "writable " : ""}${it.kind.replaceAll("_", " ")}`;
    return [it.name, kind, it.register, it.slot?.space, it.slot?.index, yes(it.is_used)];
  };
  const variables = (title: string, list: reflection.StageVariable[]) => {
    const rows = list.map((it) => [
      it.name,
      it.type_name,
      `${it.semantic}${it.semantic_index || ""}`,
      it.location,
      yes(it.is_used),
    ]);
    return table(title, ["name", "type", "semantic", "location", "used"], rows);
  };
  const entries = all.entry_points.map((it) => [it.name, it.stage, it.thread_group_size?.join(" × ")]);
  const json = h(
    "details",
    { ontoggle: () => json.children.length < 2 && json.append(h("pre", {}, JSON.stringify(all, null, 2))) },
    h("summary", {}, "As JSON"),
  );
  return [
    ...table("Resources", ["name", "kind", "register", "space", "slot", "used"], all.resources.map(resource)),
    ...variables(
      "Inputs",
      all.entry_points.flatMap((it) => it.inputs),
    ),
    ...variables(
      "Outputs",
      all.entry_points.flatMap((it) => it.outputs),
    ),
    ...table("Entry points", ["name", "stage", "threads"], entries),
    json,
  ];
}
