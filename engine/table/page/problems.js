// Shows errors and warnings with their source lines, and what mods change.

import { el } from "./dom.js";

/** @param {import("./types.js").Problem[]} problems */
export function drawProblems(problems) {
  return problems.map(({ severity, report }) => el("pre", { class: `problem ${severity}`, tabindex: 0 }, report));
}

/** @param {string[]} changes */
export function drawChanges(changes) {
  return el("div", { class: "changes" }, ...changes.map((line) => el(line.startsWith(" ") ? "p" : "h3", {}, line.trim())));
}
