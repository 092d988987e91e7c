// Shows a thing's text on hover, on focus and on a tap.

import { el, show } from "./dom";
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

export function describeMark(
  element: Element,
  { label = "", count, detail = "", owner, about, why }: import("./types").Mark,
) {
  const title = element instanceof SVGElement && count !== undefined && count !== 1 ? `${count} × ${label}` : label;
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
  const note = element && notes.get(element);
  box.hidden = !note;
  if (!note) return;
  show(
    box,
    el("strong", {}, note.title),
    note.owner ? el("span", { class: "whose" }, emblem(note.owner), seatName(note.owner)) : null,
    ...note.lines.filter(Boolean).map((line) => el("p", {}, line)),
    note.why &&
      el(
        "small",
        {},
        matchMedia("(hover: none)").matches
          ? "Press and hold to see why"
          : element.closest(".target")
            ? "Right-click to see why"
            : "Click to see why",
      ),
  );
  const [near, own] = [element.getBoundingClientRect(), box.getBoundingClientRect()];
  const beside = near.right + own.width + 16 < innerWidth ? near.right + 8 : near.left - own.width - 8;
  const top = beside >= 0 ? near.top : near.top > own.height + 16 ? near.top - own.height - 8 : near.bottom + 8;
  box.style.left = `${Math.max(8, Math.min(beside >= 0 ? beside : near.left, innerWidth - own.width - 8))}px`;
  box.style.top = `${Math.max(8, Math.min(top, innerHeight - own.height - 8))}px`;
}

document.addEventListener("pointerover", reveal);
document.addEventListener(
  "focusin",
  (event) => event.target instanceof Element && event.target.matches(":focus-visible") && reveal(event),
);
document.addEventListener("keydown", (event) => event.key === "Escape" && hideTooltip());
