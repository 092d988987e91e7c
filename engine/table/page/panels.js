// Draws a panel: rows, counters and chips for its marks, then its lines.

import { el, svg } from "./dom.js";
import { figure } from "./figures.js";
import { prose } from "./prose.js";
import { emblem, seatColour } from "./seats.js";
import { standsFor } from "./targets.js";
import { describeMark } from "./tooltip.js";

/** @import { Mark, Panel, Shapes } from "./types.js" */

/**
 * @param {Panel} panel
 * @param {Shapes} shapes
 */
export function drawPanel(panel, shapes) {
  const element = el(
    "section",
    { class: "panel", "data-panel": panel.id },
    el("h2", {}, panel.owner !== null && emblem(panel.owner), panel.title),
    ...groups(panel.marks).map((marks) => drawGroup(marks, shapes)),
    ...panel.lines.map((line) => el("p", {}, ...prose(line))),
  );
  if (panel.owner !== null) element.style.setProperty("--seat", seatColour(panel.owner));
  return element;
}

/** @param {Mark[]} marks */
function groups(marks) {
  /** @type {Mark[][]} */
  const runs = [];
  for (const mark of marks) {
    const run = runs.at(-1);
    if (run && run[0].group === mark.group && run[0].at === mark.at) run.push(mark);
    else runs.push([mark]);
  }
  return runs;
}

/**
 * @param {Mark[]} marks
 * @param {Shapes} shapes
 */
function drawGroup(marks, shapes) {
  const [{ group, at }] = marks;
  const list = el("ul", { class: at === "row" ? "rows" : "chips" }, ...marks.map((mark) => drawMark(mark, shapes)));
  return el("div", {}, group && el("h3", {}, group), list);
}

/**
 * @param {Mark} mark
 * @param {Shapes} shapes
 */
function drawMark(mark, shapes) {
  const isRow = mark.at === "row";
  const style = isRow ? "row" : mark.count !== undefined && !mark.shape ? "counter" : "chip";
  const hasNote = Boolean(mark.why || (!isRow && mark.detail));
  const element = el(
    "li",
    { class: `${style}${mark.faded ? " faded" : ""}`, tabindex: hasNote && 0 },
    mark.shape && svg("svg", { class: "icon", viewBox: "-56 -56 112 112", "aria-hidden": "true" }, figure(mark, shapes)),
    el("span", { class: "label" }, mark.label),
    mark.text && el("span", { class: "text" }, ...prose(mark.text)),
    mark.claimed_by && el("span", { class: "claims" }, ...mark.claimed_by.map((seat) => emblem(seat, true))),
    mark.count !== undefined && el("b", { class: "number" }, String(mark.count)),
    mark.faded && el("span", { class: "unseen" }, " (used)"),
    isRow && mark.detail && el("p", {}, mark.detail),
  );
  if (hasNote) describeMark(element, mark);
  return mark.about ? standsFor(element, [mark.about]) : element;
}
