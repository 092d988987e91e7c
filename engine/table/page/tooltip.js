// Shows a thing's text on hover, on focus and on a tap.

import { el, show } from "./dom.js";
import { emblem, seatName } from "./seats.js";

/** @typedef {{title: string, owner?: number | null, lines: string[], about?: string, why?: string}} Note */

/** @type {WeakMap<Element, Note>} */
const notes = new WeakMap();
const box = el("div", { id: "tooltip", role: "tooltip", hidden: true });
document.body.append(box);

/**
 * @template {Element} E
 * @param {E} element
 * @param {Note} note
 */
export function describe(element, note) {
  element.setAttribute("data-note", "");
  notes.set(element, note);
  return element;
}

/**
 * @param {Element} element
 * @param {import("./types.js").Mark} mark
 */
export function describeMark(element, { label = "", count, detail = "", owner, about, why }) {
  const title = element instanceof SVGElement && count !== undefined && count !== 1 ? `${count} × ${label}` : label;
  describe(element, { title, owner, lines: [detail], about, why });
}

/** @param {EventTarget | null} target */
export function noteAt(target) {
  const element = target instanceof Element ? target.closest("[data-note]") : null;
  return element ? notes.get(element) : undefined;
}

export function hideTooltip() {
  box.hidden = true;
}

/** @param {Event} event */
function reveal({ target }) {
  const element = target instanceof Element ? target.closest("[data-note]") : null;
  const note = element && notes.get(element);
  box.hidden = !note;
  if (!note) return;
  show(
    box,
    el("strong", {}, note.title),
    note.owner ? el("span", { class: "whose" }, emblem(note.owner), seatName(note.owner)) : null,
    ...note.lines.filter(Boolean).map((line) => el("p", {}, line)),
    note.why && el("small", {}, matchMedia("(hover: none)").matches ? "Press and hold to see why" : element.closest(".target") ? "Right-click to see why" : "Click to see why"),
  );
  const [near, own] = [element.getBoundingClientRect(), box.getBoundingClientRect()];
  const beside = near.right + own.width + 16 < innerWidth ? near.right + 8 : near.left - own.width - 8;
  const top = beside >= 0 ? near.top : near.top > own.height + 16 ? near.top - own.height - 8 : near.bottom + 8;
  box.style.left = `${Math.max(8, Math.min(beside >= 0 ? beside : near.left, innerWidth - own.width - 8))}px`;
  box.style.top = `${Math.max(8, Math.min(top, innerHeight - own.height - 8))}px`;
}

document.addEventListener("pointerover", reveal);
document.addEventListener("focusin", (event) => event.target instanceof Element && event.target.matches(":focus-visible") && reveal(event));
document.addEventListener("keydown", (event) => event.key === "Escape" && hideTooltip());
