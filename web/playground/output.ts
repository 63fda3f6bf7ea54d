// The compiled text, with the lines of one source line marked.

import { defaultKeymap } from "@codemirror/commands";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap } from "@codemirror/view";
import type { Target } from "../src/index.js";
import { ASSEMBLY, LOOK, SOURCE } from "./syntax.js";

const MARKED = Decoration.line({ class: "marked" });
const setMarks = StateEffect.define<DecorationSet>();
const MARKS = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, docChanged }) =>
    effects.find((it) => it.is(setMarks))?.value ?? (docChanged ? Decoration.none : marks),
  provide: (field) => EditorView.decorations.from(field),
});

export class Listing {
  #view: EditorView;
  #language = new Compartment();

  /** `picked` takes a line's index. */
  constructor(parent: HTMLElement, picked: (index: number) => void) {
    const extensions = [
      LOOK,
      this.#language.of([]),
      MARKS,
      EditorState.readOnly.of(true),
      keymap.of([...defaultKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Compiled output" }),
      EditorView.updateListener.of(({ state, transactions }) => {
        if (transactions.some((it) => it.isUserEvent("select")))
          picked(state.doc.lineAt(state.selection.main.head).number - 1);
      }),
    ];
    this.#view = new EditorView({ parent, extensions });
  }

  /** Replaces only what differs, so that the view stays where it is. */
  show(text: string, target: Target) {
    const old = this.#view.state.doc.toString();
    const most = Math.min(old.length, text.length);
    let [start, end] = [0, 0];
    while (start < most && old[start] === text[start]) start++;
    while (start + end < most && old.at(-1 - end) === text.at(-1 - end)) end++;
    const language = ["msl", "glsl", "wgsl"].includes(target) ? SOURCE : ASSEMBLY;
    const { state } = this.#view;
    // Reconfiguring takes longer than a small compile.
    const effects = this.#language.get(state) === language ? [] : [this.#language.reconfigure(language)];
    const changes = { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
    this.#view.dispatch({ changes, effects });
  }

  mark(indices: number[], scrolls: boolean) {
    const { doc } = this.#view.state;
    const starts = indices.filter((it) => it < doc.lines).map((it) => doc.line(it + 1).from);
    const marks = setMarks.of(Decoration.set(starts.map((it) => MARKED.range(it))));
    const first = starts.slice(0, scrolls && !this.#view.hasFocus ? 1 : 0);
    this.#view.dispatch({ effects: marks });
    // `scrollIntoView` would also scroll the page, away from the editor.
    for (const at of first) {
      const { top, bottom } = this.#view.lineBlockAt(at);
      const box = this.#view.scrollDOM;
      if (top < box.scrollTop || bottom + 40 > box.scrollTop + box.clientHeight)
        box.scrollTop = top - box.clientHeight / 3;
    }
  }
}
