// How rule files look in the editor: TOML's colours, and those that the engine gives to rule text.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { Prec, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  drawSelection,
  highlightActiveLine,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Coloured, WordSort } from "../../shared/protocol";
import { offsetOf } from "./places";

const COLOURS: Record<WordSort, string> = {
  keyword: "#d5a3ff",
  step: "#7fe0d4",
  query: "#7fe0d4",
  kind: "#ffcf6b",
  entry: "#ffcf6b",
  field: "#9fc3ff",
  key: "#9fc3ff",
  variable: "#e6ebf7",
  number: "#ffb38a",
  text: "#cfe3c8",
  comment: "#8291b5",
  sign: "#9ba8c7",
};

const recolour = StateEffect.define<DecorationSet>();
const colours = StateField.define({
  create: () => Decoration.none,
  update: (set, { effects, changes }) => effects.find((effect) => effect.is(recolour))?.value ?? set.map(changes),
  provide: (field) => Prec.highest(EditorView.decorations.from(field)),
});

export function coloured(view: EditorView, words: Coloured[]) {
  const marks = words.flatMap(({ line, column, end_column, sort }) => {
    const { from, text } = view.state.doc.line(Math.min(line, view.state.doc.lines));
    const [start, end] = [column, end_column].map((at) => from + offsetOf(text, 1, at));
    return start < end ? [Decoration.mark({ class: `word-${sort}` }).range(start, end)] : [];
  });
  return recolour.of(Decoration.set(marks, true));
}

export const look = [
  lineNumbers(),
  drawSelection(),
  highlightActiveLine(),
  EditorView.lineWrapping,
  StreamLanguage.define(toml),
  colours,
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, color: "#8291b5", fontStyle: "italic" },
      { tag: tags.atom, color: "var(--gold)" },
      { tag: tags.propertyName, color: "#9fc3ff" },
      { tag: tags.string, color: "#cfe3c8" },
      { tag: tags.number, color: "#ffb38a" },
    ]),
  ),
  EditorView.theme(
    {
      "&": { height: "100%", fontSize: "14px", backgroundColor: "var(--night)" },
      "&.cm-focused": { outline: "none" },
      ".cm-scroller": { fontFamily: "ui-monospace, Consolas, 'Liberation Mono', monospace", lineHeight: "1.55" },
      ".cm-gutters": { backgroundColor: "var(--night)", color: "#66739a", border: "none" },
      ".cm-activeLine": { backgroundColor: "#ffffff08" },
      ".cm-tooltip": {
        backgroundColor: "var(--raised)",
        border: "1px solid var(--edge)",
        maxWidth: "min(36rem, 90vw)",
      },
      ".about": { padding: "0.4rem 0.6rem", whiteSpace: "pre-wrap" },
      ".about p": { margin: "0.3rem 0" },
      ".about code": { color: "var(--gold)" },
      ...Object.fromEntries(Object.entries(COLOURS).map(([sort, color]) => [`.word-${sort}`, { color }])),
    },
    { dark: true },
  ),
];
