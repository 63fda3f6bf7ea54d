// What a compute shader and the `[test]` functions give on the interpreter.

import type { Client } from "./client.js";
import { byId, h, messageOf } from "./dom.js";
import type { State } from "./state.js";
import type { Entry } from "./worker.js";

const MOST_LETTERS = 50_000;

export function hasTests(state: State): boolean {
  return state.files.some((it) => /\[\s*test\s*\]/.test(it.text));
}

async function section(client: Client, state: State, entry: Entry | undefined): Promise<HTMLElement[]> {
  const { succeeded, text, pictures } = await client
    .call("run", state, entry)
    .catch((error) => ({ succeeded: false, text: messageOf(error), pictures: [] }));
  const image = ([name, bytes]: [string, Uint8Array]) => {
    const src = URL.createObjectURL(new Blob([new Uint8Array(bytes)], { type: "image/png" }));
    return h("img", { src, alt: name, onload: () => URL.revokeObjectURL(src) });
  };
  const verdict = h("b", { className: succeeded ? "good" : "error" }, succeeded ? "ok" : "failed");
  const shown =
    text.length > MOST_LETTERS
      ? `${text.slice(0, MOST_LETTERS)}\n… and ${text.length - MOST_LETTERS} more characters`
      : text.trim();
  return [h("h3", {}, entry?.name ?? "Tests", h("span", {}, verdict)), ...pictures.map(image), h("pre", {}, shown)];
}

export async function run(client: Client, state: State, entry: Entry | undefined) {
  const sheet = byId("run-output");
  sheet.classList.add("stale");
  const computed = entry?.stage === "cs" ? await section(client, state, entry) : [];
  const tested = hasTests(state) ? await section(client, state, undefined) : [];
  const nothing = h(
    "p",
    { className: "note" },
    "A pixel shader is drawn here. A compute shader, and functions marked [test], are run.",
  );
  sheet.replaceChildren(...computed, ...tested, ...(computed.length + tested.length ? [] : [nothing]));
  sheet.classList.remove("stale");
}
