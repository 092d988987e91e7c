// Lights the cells and marks that can be picked, and those that a line of text is about.

/** Something that a click on a thing would do. */
export type Target = {
  /** The thing's id. */
  about: string;
  owner?: number | null;
  label: string;
  /** Whether it only changes a plan, so that a stray click costs nothing. */
  harmless?: boolean;
  chosen?: boolean;
  /** Whether it is allowed but of no use. */
  faint?: boolean;
  take: () => void;
};

const things: WeakMap<Element, { ids: string[]; owner?: number | null }> = new WeakMap();
let current: Target[] = [];

/**
 * Says which things an element shows.
 * @param owner Tells apart two players' things that have one id.
 */
export function standsFor<E extends Element>(element: E, ids: string[], owner?: number | null) {
  element.setAttribute("data-about", ids[0]);
  things.set(element, { ids, owner });
  return element;
}

function targetsOf(element: Element) {
  const { ids = [], owner } = things.get(element) ?? {};
  return current.filter((target) => ids.includes(target.about) && (!owner || !target.owner || owner === target.owner));
}

/** With no targets given, lights the same ones on a page that has been drawn again. */
export function light(targets = current) {
  current = targets;
  for (const element of document.querySelectorAll("[data-about]")) {
    const fitting = targetsOf(element);
    element.classList.toggle("target", fitting.length > 0);
    element.classList.toggle("faint", fitting.length > 0 && fitting.every((target) => target.faint));
    element.classList.toggle(
      "chosen",
      fitting.some((target) => target.chosen),
    );
  }
  // Where most cells are on offer, it is clearer to dim the rest.
  for (const board of document.querySelectorAll(".surface")) {
    const isChoosing = !board.querySelector(".cell.chosen");
    const cells = board.querySelectorAll(".cell.target").length;
    board.classList.toggle("open", isChoosing && cells > board.children.length / 2);
    board.classList.toggle("settled", !isChoosing);
  }
}

/** Shows where these things are, and no others. */
export function point(ids: (string | undefined)[]) {
  for (const element of document.querySelectorAll("[data-about]"))
    element.classList.toggle("pointed", things.get(element)?.ids.some((id) => ids.includes(id)) ?? false);
}

/** What makes an element point at things while the pointer or the keyboard is on it. */
export function pointsAt(...ids: (string | undefined)[]) {
  const [on, off] = [() => point(ids), () => point([])];
  return { onPointerEnter: on, onFocus: on, onPointerLeave: off, onBlur: off };
}

/** What a click on an element, or on one around it, stands for. */
export function targetsAt(target: EventTarget | null) {
  const element = target instanceof Element ? target.closest(".target") : null;
  return element ? targetsOf(element) : [];
}

/** The targets among the marks of the cell around an element, which a key or a finger cannot tell apart. */
export function targetsWithin(target: EventTarget | null) {
  const marks = target instanceof Element ? target.closest(".cell")?.querySelectorAll(".target") : undefined;
  return [...new Set([...(marks ?? [])].flatMap(targetsOf))];
}

/** The cell that is a thing, or that shows it. */
export function cellOf(id = "") {
  return document.querySelector(`.surface [data-about="${CSS.escape(id)}"]`)?.closest(".cell");
}
