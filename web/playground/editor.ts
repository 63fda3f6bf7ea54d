// The HLSL editor, with a history for each file.

import { acceptCompletion, autocompletion, type CompletionContext, closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { diagnosticCount, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, hoverTooltip, keymap } from "@codemirror/view";
import { type CompletionItem, type Hover, MarkupContent, type Position } from "vscode-languageserver-types";
import type { Diagnostic, Location } from "../src/index.js";
import { h } from "./dom.js";
import type { File } from "./state.js";
import { LOOK, SOURCE } from "./syntax.js";

export interface Services {
  /** The shown file's text has changed. */
  edited(): void;
  moved(): void;
  hover(position: Position): Promise<Hover | undefined>;
  complete(position: Position): Promise<CompletionItem[] | undefined>;
}

export class Editor {
  #view: EditorView;
  #extensions: Extension;
  #states = new WeakMap<File, EditorState>();
  #file?: File;

  constructor(parent: HTMLElement, services: Services) {
    this.#view = new EditorView({ parent });
    this.#extensions = [
      LOOK,
      SOURCE,
      history(),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      highlightActiveLine(),
      EditorView.lineWrapping,
      autocompletion({ override: [(context) => complete(context, services)], icons: false }),
      hoverTooltip(async (view, at) => tooltip(at, await services.hover(positionOf(view.state.doc, at)))),
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
        ...lintKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": "HLSL source" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged && this.#file) {
          this.#file.text = update.state.doc.toString();
          services.edited();
        } else if (update.selectionSet) services.moved();
      }),
    ];
  }

  /** Edits go straight into the file. */
  show(file: File) {
    if (file === this.#file) return;
    if (this.#file) this.#states.set(this.#file, this.#view.state);
    this.#file = file;
    this.#view.setState(this.#states.get(file) ?? EditorState.create({ doc: file.text, extensions: this.#extensions }));
  }

  /** Of the cursor, from 1. */
  get line(): number {
    return this.#view.state.doc.lineAt(this.#view.state.selection.main.head).number;
  }

  goTo(location: Location, takesFocus: boolean) {
    this.#view.dispatch({ selection: { anchor: rangeOf(this.#view.state.doc, location).from }, scrollIntoView: true });
    if (takesFocus) this.#view.focus();
  }

  /** Takes those of the shown file. */
  underline(diagnostics: Diagnostic[]) {
    const { state } = this.#view;
    if (diagnostics.length + diagnosticCount(state) === 0) return;
    const marks = diagnostics.flatMap(({ location, severity, message, fix }) => {
      const apply = (view: EditorView, from: number, to: number) =>
        view.dispatch({ changes: { from, to, insert: fix ?? "" } });
      const actions = fix === null ? [] : [{ name: `${location?.length ? "Change to" : "Insert"} ${fix}`, apply }];
      return location ? [{ ...rangeOf(state.doc, location), severity, message, actions }] : [];
    });
    this.#view.dispatch(setDiagnostics(state, marks));
  }
}

function positionOf(text: Text, at: number): Position {
  const line = text.lineAt(at);
  return { line: line.number - 1, character: at - line.from };
}

/** The compiler counts bytes, and after `#line` it may name a line that is not there. */
function rangeOf(text: Text, { line: number, column, length }: Location) {
  const line = text.line(Math.max(1, Math.min(number, text.lines)));
  const bytes = new TextEncoder().encode(line.text);
  const at = (count: number) =>
    Math.min(line.to, line.from + new TextDecoder().decode(bytes.subarray(0, count)).length);
  return { from: at(column - 1), to: at(column - 1 + length) };
}

async function complete(context: CompletionContext, services: Services) {
  const from = context.matchBefore(/\w*/)?.from ?? context.pos;
  if (from === context.pos && !context.explicit && !context.matchBefore(/\.|::|include\s*"/)) return null;
  if (/\d/.test(context.state.sliceDoc(from, from + 1))) return null;
  const items = await services.complete(positionOf(context.state.doc, context.pos));
  return items
    ? {
        from,
        options: items.map(({ label, detail }) => ({ label, detail: detail === label ? undefined : detail })),
        validFor: /^\w*$/,
      }
    : null;
}

/** The server's Markdown is a block of code and then a list. */
function tooltip(pos: number, hover: Hover | undefined) {
  if (!MarkupContent.is(hover?.contents)) return null;
  const [, code, rows] = /^```hlsl\n(.*)\n```\n(.*)$/s.exec(hover.contents.value) ?? [];
  const dom = h(
    "div",
    { className: "hover" },
    h("pre", {}, code),
    h("pre", { className: "note" }, rows?.replace(/^- /gm, "")),
  );
  return { pos, above: true, create: () => ({ dom }) };
}
