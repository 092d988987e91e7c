// The text of a file, and under it the place in the game's own rules that was asked for.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Definition, Region } from "../../shared/protocol";
import type { Bench } from "../bench";
import { diagnosticsOf, help } from "./help";
import { coloured, look } from "./look";
import { rangeOf } from "./places";

/** An editor lives in a shadow root, where its styles need no inline sheet, which the page's policy forbids. */
function mount(place: HTMLElement | null, doc: string, label: string, extensions: Extension) {
  const root = place?.shadowRoot ?? place?.attachShadow({ mode: "open" });
  const keys = keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]);
  const named = EditorView.contentAttributes.of({ "aria-label": label });
  return new EditorView({ doc, root, parent: root, extensions: [extensions, look, keys, named] });
}

function reveal(view: EditorView, region: Region) {
  const { from, to } = rangeOf(view.state.doc.toString(), region);
  view.dispatch({
    selection: { anchor: from, head: to },
    effects: EditorView.scrollIntoView(from, { y: "start", yMargin: 60 }),
  });
}

/** As one change, so that the cursor and the history outlast it. */
function replace(view: EditorView, text: string) {
  const old = view.state.doc.toString();
  let [start, end] = [0, 0];
  while (start < old.length && old[start] === text[start]) start++;
  while (end < Math.min(old.length, text.length) - start && old.at(-1 - end) === text.at(-1 - end)) end++;
  if (old !== text)
    view.dispatch({ changes: { from: start, to: old.length - end, insert: text.slice(start, text.length - end) } });
}

interface Props {
  bench: Bench;
  sought: Region | null;
  goTo: (region: Region) => void;
}

export function TextView({ bench, sought, goTo }: Props) {
  const [place, view] = [useRef<HTMLDivElement>(null), useRef<EditorView | null>(null)];
  const [peeked, peek] = useState<Definition | null>(null);
  const { extensions, define } = useMemo(
    () => help(bench, (found) => (bench.pathOf(found.region.file) ? goTo(found.region) : peek(found))),
    [bench],
  );
  const { path, text, examined } = bench;

  useEffect(() => {
    const typed = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged && bench.path === path && state.doc.toString() !== bench.text) bench.type(state.doc.toString());
    });
    const made = (view.current = mount(place.current, bench.text, "The text of the mod", [
      history(),
      extensions,
      typed,
    ]));
    return () => made.destroy();
  }, [path]);
  useEffect(() => void (view.current && replace(view.current, bench.text)), [text]);
  useEffect(() => {
    const editor = view.current;
    if (!editor || examined?.path !== path || examined.texts[path] !== editor.state.doc.toString()) return;
    editor.dispatch(setDiagnostics(editor.state, diagnosticsOf(bench)), {
      effects: coloured(editor, examined.colours),
    });
  }, [examined, path]);
  useEffect(() => {
    if (!sought || !view.current) return;
    reveal(view.current, sought);
    view.current.focus();
  }, [sought]);

  return (
    <div class="text">
      <div class="editor" ref={place} />
      <small class="hints">
        Point at a word to learn about it. Ctrl+Space suggests words.
        <button
          class="link"
          title="Or Ctrl+click it"
          onClick={() => define(view.current?.state.selection.main.head ?? 0)}
        >
          Show where the word at the cursor comes from
        </button>
      </small>
      {peeked && <Peek definition={peeked} onClose={() => peek(null)} />}
    </div>
  );
}

function Peek({ definition, onClose }: { definition: Definition; onClose: () => void }) {
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const view = mount(place.current, definition.text, "The game's own rules", EditorState.readOnly.of(true));
    reveal(view, definition.region);
    return () => view.destroy();
  }, [definition]);
  return (
    <section class="peek">
      <div class="bar">
        <small>{definition.region.file}, to read only</small>
        <button class="quiet" onClick={onClose}>
          Close
        </button>
      </div>
      <div class="editor" ref={place} />
    </section>
  );
}
