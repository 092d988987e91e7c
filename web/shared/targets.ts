// Lights the cells and marks that the open decision offers, and turns a click on one into an answer.

import type { Choice } from "./types";

const things: WeakMap<Element, { ids: string[]; owner?: number }> = new WeakMap();
let lit: Map<Element, Choice[]> = new Map();

/**
 * Says which things an element shows.
 * @param owner Tells apart two players' things that have one id.
 */
export function standsFor<E extends Element>(element: E, ids: string[], owner?: number) {
  element.setAttribute("data-about", ids[0]);
  things.set(element, { ids, owner });
  return element;
}

export function light(options: Choice[]) {
  lit = new Map();
  for (const element of document.querySelectorAll("[data-about]")) {
    const { ids = [], owner } = things.get(element) ?? {};
    const fitting = options.filter(
      (option) => ids.includes(option.about) && (!owner || !option.owner || owner === option.owner),
    );
    if (fitting.length > 0) lit.set(element, fitting);
    element.classList.toggle("target", fitting.length > 0);
    element.classList.remove("pointed");
  }
  // Where most cells are on offer, it is clearer to dim the rest.
  for (const board of document.querySelectorAll(".surface")) {
    board.classList.toggle("open", board.querySelectorAll(".cell.target").length > board.children.length / 2);
  }
}

/** Shows where an option is. */
export function point(id: string | undefined) {
  for (const [element, options] of lit)
    element.classList.toggle(
      "pointed",
      options.some((option) => option.id === id),
    );
}

/** The options that a click on an element, or on one around it, stands for. */
export function optionsAt(target: EventTarget | null) {
  const element = target instanceof Element ? target.closest(".target") : null;
  return (element && lit.get(element)) ?? [];
}

/** The options of the marks in the cell around an element, which a key or a finger cannot tell apart. */
export function optionsWithin(target: EventTarget | null) {
  const marks = target instanceof Element ? target.closest(".cell")?.querySelectorAll(".target") : undefined;
  return [...(marks ?? [])].flatMap(optionsAt);
}
