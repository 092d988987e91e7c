// Builds elements. Text goes in only as text nodes, so a mod's words can never become markup.

export type Attributes = Record<string, string | number | boolean | null | undefined>;
export type Child = Node | string | null | undefined | false;

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(attributes: Attributes, act: () => unknown, ...children: Child[]) {
  const element = el("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", act);
  return element;
}

export function byId(id: string) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

export function show(parent: Element, ...children: Child[]) {
  parent.replaceChildren(...present(children));
}

/** Keeps each element until the data that it was drawn from changes, so focus and scrolling survive an update. */
export class Drawn {
  #kept: Map<string, Element> = new Map();

  sync<T>(parent: Element, items: T[], draw: (item: T) => Element) {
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

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...present(children));
  return element;
}

function present(children: Child[]) {
  return children.flatMap((child) => (child ? [child] : []));
}
