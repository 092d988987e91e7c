// Draws a panel: rows, counters and chips for its marks, then its lines.

import { button, el, svg } from "../shared/dom";
import { figure } from "../shared/figures";
import { prose } from "./prose";
import { emblem, seatColour } from "../shared/seats";
import { standsFor } from "../shared/targets";
import { describe, describeMark } from "../shared/tooltip";

import type { Mark, Panel, Shapes } from "../shared/types";

const LONG_LINE = 80;

/** The panels that the player has opened or folded, by id. */
const opened: Map<string, boolean> = new Map();

/** A folded panel shows its title and the counters that it starts with. */
export function drawPanel(panel: Panel, shapes: Shapes, usuallyOpen: boolean) {
  const runs = groups(panel.marks);
  const counters = runs[0]?.every(isCounter) ? drawGroup(runs.shift() ?? [], shapes) : undefined;
  const parts = [
    ...runs.map((marks) => drawGroup(marks, shapes)),
    ...panel.lines.map((line) => drawLine(line, Boolean(counters))),
  ];
  const rest = el("div", { class: "rest" }, ...parts);
  const toggle = () => {
    opened.set(panel.id, rest.hidden);
    setOpen(rest.hidden);
  };
  const fold = button({ class: "fold" }, toggle, panel.owner !== null && emblem(panel.owner), panel.title);
  const setOpen = (open: boolean) => {
    rest.hidden = !open;
    fold.setAttribute("aria-expanded", String(open));
  };
  setOpen(opened.get(panel.id) ?? (usuallyOpen || !counters));
  const element = el("section", { class: "panel", "data-panel": panel.id }, el("h2", {}, fold), counters, rest);
  if (panel.owner !== null) element.style.setProperty("--seat", seatColour(panel.owner));
  return element;
}

/** @param isBrief Whether a long line is cut short, and read on hover. */
function drawLine(line: string, isBrief: boolean) {
  const [, heading, text] = /^(.*?): (.*)$/s.exec(line) ?? [];
  if (!isBrief || !text || line.length <= LONG_LINE) return el("p", {}, ...prose(line));
  return describe(el("p", { class: "brief", tabindex: 0 }, el("b", {}, heading), `: ${text}`), {
    title: heading,
    lines: [text],
  });
}

function isCounter(mark: Mark) {
  return mark.at !== "row" && mark.count !== undefined && !mark.shape;
}

function groups(marks: Mark[]) {
  const runs: Mark[][] = [];
  for (const mark of marks) {
    const run = runs.find(
      ([first]) => first.group === mark.group && first.at === mark.at && isCounter(first) === isCounter(mark),
    );
    if (run) run.push(mark);
    else runs.push([mark]);
  }
  return runs;
}

function drawGroup(marks: Mark[], shapes: Shapes) {
  const [{ group, at }] = marks;
  const list = el("ul", { class: at === "row" ? "rows" : "chips" }, ...marks.map((mark) => drawMark(mark, shapes)));
  return el("div", {}, group && el("h3", {}, group), list);
}

function drawMark(mark: Mark, shapes: Shapes) {
  const isRow = mark.at === "row";
  const style = isRow ? "row" : isCounter(mark) ? "counter" : "chip";
  const hasNote = Boolean(mark.why || (!isRow && mark.detail));
  const element = el(
    "li",
    { class: `${style}${mark.faded ? " faded" : ""}`, tabindex: hasNote && 0 },
    mark.shape &&
      svg("svg", { class: "icon", viewBox: "-56 -56 112 112", "aria-hidden": "true" }, figure(mark, shapes)),
    el("span", { class: "label" }, mark.label),
    mark.text && el("span", { class: "text" }, ...prose(mark.text)),
    mark.claimed_by && el("span", { class: "claims" }, ...mark.claimed_by.map((seat) => emblem(seat, true))),
    mark.count !== undefined && el("b", { class: "number" }, String(mark.count)),
    mark.faded && el("span", { class: "unseen" }, " (used)"),
    isRow && mark.detail && el("p", {}, mark.detail),
  );
  if (hasNote) describeMark(element, mark);
  return mark.about ? standsFor(element, [mark.about], mark.owner) : element;
}
