// Shows errors and warnings with their source lines, and what mods change.

import { el } from "./dom";

/** The rest of a mod's changes are folded away. */
const FIRST_CHANGES = 6;

export function drawProblems(problems: import("./types").Problem[]) {
  return problems.map(({ severity, report }) => el("pre", { class: `problem ${severity}`, tabindex: 0 }, report));
}

export function drawChanges(summaries: import("./types").Summary[]) {
  const draw = ({ name, doc, changes }: (typeof summaries)[number]) => {
    const lines = changes.map(({ text }) => el("p", {}, text));
    const rest = lines.splice(FIRST_CHANGES);
    const more = rest.length > 0 && el("details", {}, el("summary", {}, `${rest.length} more`), ...rest);
    return el("section", {}, el("h3", {}, name), el("small", {}, doc), ...lines, more);
  };
  return el("div", { class: "changes" }, ...summaries.filter((each) => each.doc || each.changes.length > 0).map(draw));
}
