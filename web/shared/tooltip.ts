// Shows a thing's text while the mouse or the keyboard is on it.

import { el, show } from "./dom";
import type { Mark } from "./protocol";
import { emblem, seatName } from "./seats";

export type Note = { title: string; owner?: number | null; lines: string[]; about?: string; why?: string };

const notes: WeakMap<Element, Note> = new WeakMap();
const box = el("div", { id: "tooltip", role: "tooltip", hidden: true });
document.body.append(box);

export function describe<E extends Element>(element: E, note: Note) {
  element.setAttribute("data-note", "");
  notes.set(element, note);
  return element;
}

export function describeMark(element: Element, { label = "", count, detail = "", owner, about, why }: Mark) {
  const title = element instanceof SVGElement && (count ?? 1) !== 1 ? `${count} × ${label}` : label;
  describe(element, { title, owner, lines: [detail], about, why });
}

export function noteAt(target: EventTarget | null) {
  const element = target instanceof Element ? target.closest("[data-note]") : null;
  return element ? notes.get(element) : undefined;
}

export function hideTooltip() {
  box.hidden = true;
}

function reveal({ target }: Event) {
  const element = target instanceof Element ? target.closest("[data-note]") : null;
  // What is already written out on the page needs no tooltip.
  const note = element && !element.hasAttribute("data-legible") && notes.get(element);
  box.hidden = !note;
  if (!note) return;
  // An open dialog covers all that is outside it.
  (element.closest("dialog") ?? document.body).append(box);
  show(
    box,
    el("strong", {}, note.title),
    note.owner ? el("span", { class: "whose" }, emblem(note.owner), seatName(note.owner)) : null,
    ...note.lines.filter(Boolean).map((line) => el("p", {}, line)),
  );
  const [near, own] = [element.getBoundingClientRect(), box.getBoundingClientRect()];
  const beside = near.right + own.width + 16 < innerWidth ? near.right + 8 : near.left - own.width - 8;
  const top = beside >= 0 ? near.top : near.top > own.height + 16 ? near.top - own.height - 8 : near.bottom + 8;
  box.style.left = `${Math.max(8, Math.min(beside >= 0 ? beside : near.left, innerWidth - own.width - 8))}px`;
  box.style.top = `${Math.max(8, Math.min(top, innerHeight - own.height - 8))}px`;
}

document.addEventListener("pointerover", (event) => event.pointerType === "mouse" && reveal(event));
document.addEventListener(
  "focusin",
  (event) => event.target instanceof Element && event.target.matches(":focus-visible") && reveal(event),
);
document.addEventListener("pointerdown", hideTooltip);
document.addEventListener("keydown", (event) => event.key === "Escape" && hideTooltip());
