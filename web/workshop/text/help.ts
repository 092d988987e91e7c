// What the engine offers in the editor: problems with their fixes, completion, hover and definitions.

import { type CompletionContext, autocompletion } from "@codemirror/autocomplete";
import { type Diagnostic, lintGutter } from "@codemirror/lint";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import type { Definition } from "../../shared/protocol";
import type { Bench } from "../bench";
import { ask } from "../engine";
import { caretAt, rangeOf } from "./places";

export function diagnosticsOf(bench: Bench): Diagnostic[] {
  return (bench.examined?.problems ?? []).flatMap(({ severity, message, help, labels: [label], fixes }) => {
    if (!label || bench.pathOf(label.file) !== bench.path) return [];
    const actions = fixes.slice(0, 3).map((fix) => ({ name: fix.title, apply: () => bench.apply(fix) }));
    const level = severity === "error" ? "error" : "warning";
    return [
      { ...rangeOf(bench.text, label), severity: level, message: [message, help].filter(Boolean).join("\n"), actions },
    ];
  });
}

function about(code: string, paragraphs: string[]) {
  const element = (tag: string, textContent: string) => Object.assign(document.createElement(tag), { textContent });
  const box = Object.assign(document.createElement("div"), { className: "about" });
  box.append(element("code", code), ...paragraphs.map((text) => element("p", text)));
  return box;
}

export function help(bench: Bench, show: (definition: Definition) => void) {
  const at = (offset: number) => ({ draft: bench.draft, path: bench.path, caret: caretAt(bench.text, offset) });

  async function complete(context: CompletionContext) {
    if (!context.explicit && !context.matchBefore(/[\w.]$/)) return null;
    const text = bench.text;
    const found = await ask("workshop/complete", at(context.pos)).catch(() => null);
    if (!found?.items.length) return null;
    const options = found.items.map((item, rank) => ({
      label: item.label,
      apply: item.text,
      detail: item.detail ?? undefined,
      info: item.about || undefined,
      boost: Math.max(-99, -rank),
    }));
    return { ...rangeOf(text, found.region), options, validFor: /^\w*$/ };
  }

  function define(offset: number) {
    ask("workshop/definition", at(offset)).then(
      (found) => (found ? show(found) : bench.tell("Put the cursor on a name, to see where it comes from.")),
      (error) => bench.tell(error),
    );
    return true;
  }

  const extensions = [
    lintGutter(),
    autocompletion({ override: [complete], icons: false, activateOnTypingDelay: 30 }),
    hoverTooltip(
      async (_, offset) => {
        const text = bench.text;
        const found = await ask("workshop/hover", at(offset)).catch(() => null);
        if (!found) return null;
        const { from, to } = rangeOf(text, found.region);
        return { pos: from, end: to, create: () => ({ dom: about(found.code, found.paragraphs) }) };
      },
      { hoverTime: 200 },
    ),
    keymap.of([{ key: "F12", run: (view) => define(view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown: (event, view) => (event.ctrlKey || event.metaKey) && define(view.posAtCoords(event, false)),
    }),
  ];
  return { extensions, define };
}
