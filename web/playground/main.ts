// The playground: one state, and the panels that follow it.

import { type Location, load, type Origin, type Output, type Target } from "../src/index.js";
import { Client, coalesced } from "./client.js";
import { byId, type Choices, h, messageOf, notify, setOptions, setTabs } from "./dom.js";
import { Editor } from "./editor.js";
import { EXAMPLES } from "./examples.js";
import { showFiles, shownFile } from "./files.js";
import { interfaceOf } from "./interface.js";
import { layoutsOf } from "./layout.js";
import { Listing } from "./output.js";
import { Preview } from "./preview/preview.js";
import { hasTests, run } from "./run.js";
import { LIBRARY, MESHES, MODELS, pack, type State, stateOf, TARGETS, unpack, VIEWS } from "./state.js";
import { drafts, newKey, ofTab, save } from "./storage.js";
import type { Entry } from "./worker.js";

const EXTENSIONS: Record<Target, string> = {
  dxil: "dxil",
  dxbc: "cso",
  spirv: "spv",
  msl: "metal",
  glsl: "glsl",
  wgsl: "wgsl",
};
const MOST_PROBLEMS = 100;
/** After the last keystroke, before the work that no keystroke should wait for. */
const IDLE_MILLISECONDS = 200;

const { module } = await load().catch((error) => {
  byId("status").textContent = `The compiler cannot start: ${messageOf(error)}`;
  throw error;
});
// A run that never ends must not hold up the compiles.
const [compiler, runner] = [new Client(module), new Client(module)];

const tab = ofTab();
let state = tab?.state ?? drafts()[0]?.state ?? stateOf(Object.values(EXAMPLES)[0]);
let draftKey = tab?.key;
let built: { entries: Entry[]; entry?: Entry; output?: Output } = { entries: [] };
/** Of the listing that is shown, while the state is still the one that gave it. */
let origins: (() => Promise<Origin[]>) | undefined;
let idleTimer: ReturnType<typeof setTimeout>;

const editor = new Editor(byId("editor"), {
  edited: () => changed(true),
  moved: () => mark(true),
  hover: (position) => compiler.call("hover", state, built.entry, position).catch(() => undefined),
  complete: (position) => compiler.call("complete", state, built.entry, position).catch(() => undefined),
});
const listing = new Listing(byId("output"), async (index) => {
  const [file, line] = (await origins?.())?.[index] ?? [];
  if (file && line) goTo({ file, line, column: 1, length: 0 }, false);
});
const preview = new Preview(runner, keep);

function nameOf(path: string): string {
  return decodeURIComponent(new URL(encodeURIComponent(path).replace(/%2F|%5C/g, "/"), "file:///").pathname.slice(1));
}

function keep() {
  // The address would bring back the state that was shared, not this one.
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  try {
    save(state, draftKey);
  } catch (error) {
    notify(`This work is not saved, so copy its link: ${messageOf(error)}`);
  }
}

function changed(isEdit = false) {
  if (isEdit) draftKey ??= newKey();
  origins = undefined;
  clearTimeout(idleTimer);
  build();
  notify("");
  keep();
}

function set(change: Partial<State>) {
  Object.assign(state, change);
  showState();
  changed();
}

function open(next: State) {
  [state, draftKey, built] = [next, undefined, { entries: [] }];
  set({});
}

function goTo(location: Location, takesFocus: boolean) {
  const shown = nameOf(location.file);
  if (!state.files.some((it) => it.name === shown)) return;
  state.shown = shown;
  showState();
  editor.goTo(location, takesFocus);
}

async function mark(scrolls: boolean) {
  const asked = origins;
  const all = (await asked?.()) ?? [];
  const isHere = (it: Origin) => it?.[1] === editor.line && nameOf(it[0]) === state.shown;
  if (asked === origins)
    listing.mark(
      all.flatMap((it, index) => (isHere(it) ? [index] : [])),
      scrolls,
    );
}

const build = coalesced(async () => {
  const { target } = state;
  const inputs = () => JSON.stringify([state.files, state.target, state.entry, state.model, state.flags]);
  const before = inputs();
  const result = await compiler.call("build", state).catch(messageOf);
  const output = typeof result === "string" ? undefined : result.output;
  if (typeof result === "string") {
    built = { ...built, output };
    byId("status").replaceChildren(h("span", { className: "error" }, `The compile was ${result}`));
  } else {
    // Half-typed code can hide an entry point.
    built = output?.succeeded || built.entries.length === 0 ? result : { ...built, output };
    const errors = result.output.diagnostics.filter((it) => it.severity === "error").length;
    const words = errors
      ? `${errors} error${errors > 1 ? "s" : ""}`
      : `Compiled in ${result.milliseconds.toFixed(1)} ms`;
    byId("status").replaceChildren(h("span", { className: errors ? "error" : "good" }, words));
  }
  if (output?.succeeded) listing.show(output.text ?? "", target);
  showResult();
  if (!output?.succeeded || before !== inputs()) return;
  let found: Promise<Origin[]> | undefined;
  origins = () => (found ??= compiler.call("origins", state, built.entry).catch(() => []));
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => Promise.all([execute(), mark(false)]), IDLE_MILLISECONDS);
});

const execute = coalesced(async () => {
  const { entries, entry } = built;
  const draws = entry?.stage !== "cs" && entries.some((it) => it.stage === "ps");
  const runs = !draws || hasTests(state);
  [byId("preview").hidden, byId("run").hidden] = [!draws, !runs];
  if (draws) await preview.show(state, entry ? [entry, ...entries] : entries);
  if (runs) await run(runner, state, entry);
});

function showResult() {
  const { entries, entry, output } = built;
  const choices: Choices = [
    ...entries.map((it) => [it.name, `${it.name} (${it.stage})`] as const),
    [LIBRARY, "all (lib)"],
  ];
  setOptions(byId("entry"), choices, entry?.name ?? LIBRARY);
  byId<HTMLButtonElement>("download").disabled = !output?.code;
  for (const view of Object.keys(VIEWS)) byId(view).classList.toggle("stale", !output?.succeeded);
  const draw = { output: undefined, reflection: interfaceOf, layout: layoutsOf }[state.view];
  if (draw && output?.succeeded)
    byId(state.view).replaceChildren(...(output.reflection ? draw(output.reflection) : []));

  const diagnostics = output?.diagnostics.slice(0, MOST_PROBLEMS) ?? [];
  editor.underline(diagnostics.filter((it) => it.location && nameOf(it.location.file) === state.shown));
  const rows = diagnostics.map(({ severity, message, notes, location }) => {
    const where = h("code", { className: severity }, location ? `${nameOf(location.file)}:${location.line}` : severity);
    const more = h("span", { className: "note" }, notes.map((it) => `\n${it.message}`).join(""));
    return h("li", {}, h("button", { onclick: () => location && goTo(location, true) }, where, message, more));
  });
  byId("problems").replaceChildren(...rows);
}

function showState() {
  editor.show(shownFile(state));
  showFiles(state, (isEdit) => {
    showState();
    changed(isEdit);
  });
  setTabs(byId("targets"), Object.entries(TARGETS), state.target, (target) => set({ target: target as Target }));
  setTabs(byId("views"), Object.entries(VIEWS), state.view, (view) => set({ view: view as State["view"] }));
  for (const view of Object.keys(VIEWS)) byId(view).hidden = view !== state.view;
  setOptions(
    byId("model"),
    MODELS.map((it) => [it, it.replace("_", ".")]),
    state.model,
  );
  setOptions(byId("mesh"), Object.entries(MESHES), state.mesh);
  byId<HTMLInputElement>("flags").value = state.flags;
  byId<HTMLInputElement>("run-options").value = state.runOptions;
}

function showMenu() {
  const examples = Object.keys(EXAMPLES).map((name) => new Option(name));
  const earlier = drafts().map(
    (it) => new Option(`${it.state.files[0].name}, ${new Date(it.time).toLocaleString()}`, it.key),
  );
  const heading = h("option", { value: "", disabled: true, selected: true }, "Examples…");
  const groups = [
    h("optgroup", { label: "Examples" }, ...examples),
    h("optgroup", { label: "Earlier work" }, ...earlier),
  ];
  byId("open").replaceChildren(heading, ...groups.filter((it) => it.children.length));
}

async function followLink() {
  try {
    if (location.hash.length > 1) open(await unpack(location.hash.slice(1)));
  } catch (error) {
    notify(`This link cannot be opened: ${messageOf(error)}.`);
  }
}

for (const [id, key] of Object.entries({
  entry: "entry",
  model: "model",
  mesh: "mesh",
  flags: "flags",
  "run-options": "runOptions",
})) {
  byId(id).oninput = () => set({ [key]: byId<HTMLInputElement>(id).value });
}
// So that the keyboard can scroll them.
for (const id of ["reflection", "layout", "run-output"]) byId(id).tabIndex = 0;
byId("open").onfocus = showMenu;
byId("open").onchange = () => {
  const { value } = byId<HTMLSelectElement>("open");
  const next = EXAMPLES[value] ?? drafts().find((it) => it.key === value)?.state;
  if (next) open(stateOf(structuredClone(next)));
};
byId("share").onclick = async () => {
  try {
    history.replaceState(null, "", `#${await pack(state)}`);
  } catch (error) {
    return notify(`There is no link: ${messageOf(error)}.`);
  }
  notify("The address bar has the link.");
  await navigator.clipboard?.writeText(location.href).then(
    () => notify("The link is copied."),
    () => {},
  );
};
byId("download").onclick = () => {
  const href = URL.createObjectURL(new Blob([new Uint8Array(built.output?.code ?? [])]));
  h("a", { href, download: state.files[0].name.replace(/(\.\w*)?$/, `.${EXTENSIONS[state.target]}`) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
};
byId("theme").onclick = () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  localStorage.setItem("hlslc.theme", style.colorScheme);
};
addEventListener("hashchange", followLink);

await followLink();
showMenu();
showState();
build();
document.documentElement.style.colorScheme = localStorage.getItem("hlslc.theme") ?? "";
