// Colours for HLSL and for each target's text, and the look that both editors share.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";
import { drawSelection, EditorView, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const words = (list: string) => new RegExp(`(?:${list.trim().split(/\s+/).join("|")})\\b`);

const KEYWORDS = words(`
  break case cbuffer class const constant continue continuing default device discard do else enum false flat fn for fragment
  groupshared highp if in inline inout kernel layout let loop mediump namespace nointerpolation out packoffset precise precision
  register return row_major column_major static struct switch template thread threadgroup true typedef typename uniform using var while`);
const TYPES = words(String.raw`
  void (?:packed_)?(?:bool|u?int|float|half|double|u?short|min16\w+?)(?:\d\d_t)?(?:\d(?:x\d)?)? [fiu](?:16|32) [biu]?vec\d[fiuh]?
  mat\d(?:x\d)?[fh]? array matrix vector (?:RW)?Texture\w+ (?:RW|Append|Consume)?(?:Structured|ByteAddress|Constant)?Buffer Sampler\w*State`);
const COMMON = [
  { regex: /"(?:[^\\"]|\\.)*"?/, token: "string" },
  { regex: /(?:0x[\da-f]+|\d+\.?\d*(?:e[-+]?\d+)?|\.\d+)[a-z]*/i, token: "number" },
];

export const SOURCE = StreamLanguage.define(
  simpleMode({
    start: [
      { regex: /\/\/.*/, token: "comment" },
      { regex: /\/\*/, token: "comment", next: "comment" },
      { regex: /#\s*\w+|@\w+|SV_\w+/, token: "meta" },
      { regex: KEYWORDS, token: "keyword" },
      { regex: TYPES, token: "typeName" },
      ...COMMON,
      { regex: /\w+(?=\()/, token: "labelName" },
      { regex: /\w+/ },
      { regex: /[{]/, indent: true },
      { regex: /[}]/, dedent: true },
    ],
    comment: [
      { regex: /.*?\*\//, token: "comment", next: "start" },
      { regex: /.*/, token: "comment" },
    ],
    languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*[{}]$/ },
  }),
);

export const ASSEMBLY = StreamLanguage.define(
  simpleMode({
    start: [
      { regex: /(?:;|\/\/).*/, token: "comment" },
      { regex: /\s*[a-z]\w*/i, sol: true, token: "keyword" },
      { regex: /= (?=\w)/, next: "operation" },
      { regex: /%[\w.]+|[rvoxtsu]\d+\b|cb\d+\b/, token: "labelName" },
      { regex: /[@!][\w.]+/, token: "meta" },
      { regex: words(String.raw`void half float double i\d+`), token: "typeName" },
      ...COMMON,
      { regex: /\w+/ },
    ],
    operation: [{ regex: /\w+/, token: "keyword", next: "start" }],
  }),
);

const STYLES = {
  keyword: tags.keyword,
  type: tags.typeName,
  number: tags.number,
  string: tags.string,
  call: tags.labelName,
  meta: tags.meta,
  comment: tags.comment,
};

export const LOOK = [
  lineNumbers(),
  drawSelection(),
  syntaxHighlighting(
    HighlightStyle.define(Object.entries(STYLES).map(([name, tag]) => ({ tag, class: `syntax-${name}` }))),
  ),
  EditorView.theme({
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { font: "var(--code)", scrollbarWidth: "thin" },
    ".cm-content": { padding: "8px 0" },
    ".cm-cursor": { borderColor: "var(--text)" },
    ".cm-gutters": { color: "var(--dim)", background: "var(--panel)", border: "none" },
    ".cm-lineNumbers .cm-gutterElement": { minWidth: "42px", paddingRight: "10px" },
    "&.cm-focused .cm-gutters": { boxShadow: "inset 2px 0 var(--accent)" },
    ".cm-activeLine, .marked": { background: "var(--tint)" },
    ".marked": { boxShadow: "inset 2px 0 var(--accent)" },
    ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": {
      background: "#7f8cff55",
    },
    ".cm-tooltip, .cm-panels": { color: "var(--text)", background: "var(--sunk)", border: "1px solid var(--line)" },
    ".cm-tooltip": { borderRadius: "6px", boxShadow: "0 6px 20px #0003", overflow: "hidden" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { font: "var(--code)", maxWidth: "min(520px, 90vw)" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { color: "var(--accent)", background: "var(--tint)" },
    ".cm-completionDetail": { color: "var(--dim)", fontStyle: "normal", marginLeft: "1.5em" },
    ".cm-button, .cm-textfield": { background: "var(--panel)", border: "1px solid var(--line)" },
  }),
];
