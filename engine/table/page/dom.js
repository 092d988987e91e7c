// Builds elements. Text goes in only as text nodes, so a mod's words can never become markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {() => unknown} act
 * @param {Child[]} children
 */
export function button(attributes, act, ...children) {
  const element = el("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", act);
  return element;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function show(parent, ...children) {
  parent.replaceChildren(...present(children));
}

/** Keeps each element until the data that it was drawn from changes, so focus and scrolling survive an update. */
export class Drawn {
  /** @type {Map<string, Element>} */
  #kept = new Map();

  /**
   * @template T
   * @param {Element} parent
   * @param {T[]} items
   * @param {(item: T) => Element} draw
   */
  sync(parent, items, draw) {
    const before = this.#kept;
    this.#kept = new Map();
    for (const item of items) {
      const key = JSON.stringify(item);
      this.#kept.set(key, before.get(key) ?? draw(item));
    }
    for (const [key, element] of before) if (!this.#kept.has(key)) element.remove();
    [...this.#kept.values()].forEach((element, index) => {
      if (parent.children[index] !== element) parent.insertBefore(element, parent.children[index] ?? null);
    });
  }
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return children.flatMap((child) => (child ? [child] : []));
}
