// Shows a thing's text while the mouse or the keyboard is on it.

import { el, show } from "./dom";
import type { Mark, Panel } from "./protocol";
import { emblem, seatName } from "./seats";

export type Note = {
  title: string;
  owner?: number | null;
  lines: string[];
  about?: string;
  why?: string;
  entry?: string;
};

/** Gives the page of the reference that is about a note's thing, if there is one. */
type PageFinder = (note: Note) => Promise<Panel | undefined>;

const notes: WeakMap<Element, Note> = new WeakMap();
const box = el("div", { id: "tooltip", role: "tooltip", hidden: true });
document.body.append(box);
let findPage: PageFinder | undefined;
/** The element that is being pointed at. */
let pointed: Element | null = null;

export function findPagesWith(finder: PageFinder) {
  findPage = finder;
}

export function pageAbout(note: Note) {
  return findPage?.(note) ?? Promise.resolve(undefined);
}

export function describe<E extends Element>(element: E, note: Note) {
  element.setAttribute("data-note", "");
  notes.set(element, note);
  return element;
}

export function describeMark(element: Element, { label = "", count, detail = "", owner, about, why, entry }: Mark) {
  const title = element instanceof SVGElement && (count ?? 1) !== 1 ? `${count} × ${label}` : label;
  describe(element, { title, owner, lines: [detail], about, why, entry });
}

export function noteAt(target: EventTarget | null) {
  const element = target instanceof Element ? target.closest("[data-note]") : null;
  return element ? notes.get(element) : undefined;
}

export function hideTooltip() {
  pointed = null;
  box.hidden = true;
}

async function reveal({ target }: Event) {
  const element = target instanceof Element ? target.closest("[data-note]") : null;
  if (element === pointed && !box.hidden && box.classList.contains("page")) return;
  const note = element && notes.get(element);
  hideTooltip();
  if (!note) return;
  pointed = element;
  // What is already written out on the page needs no tooltip.
  if (!element.hasAttribute("data-legible")) showBeside(element, note, note.lines.filter(Boolean).map(paragraph));
  const page = element.closest("dialog") ? undefined : await pageAbout(note);
  if (page && pointed === element && element.isConnected) showBeside(element, note, written(page), true);
}

const paragraph = (line: string) => el("p", {}, line);

function written({ title, lines, marks }: Panel) {
  const told = ({ label, group, text, detail }: Mark) =>
    el(
      "p",
      {},
      label !== title && el("b", {}, `${label} `),
      el("small", {}, [group, text].filter(Boolean).join(" · ")),
      ` ${detail ?? ""}`,
    );
  return [...lines.map(paragraph), ...marks.filter(({ label, detail }) => detail || label !== title).map(told)];
}

function showBeside(element: Element, note: Note, paragraphs: Element[], isPage = false) {
  box.hidden = false;
  box.classList.toggle("page", isPage);
  // An open dialog covers all that is outside it.
  (element.closest("dialog") ?? document.body).append(box);
  box.style.left = "0";
  show(
    box,
    el("strong", {}, note.title),
    note.owner ? el("span", { class: "whose" }, emblem(note.owner), seatName(note.owner)) : null,
    el("div", {}, ...paragraphs),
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
