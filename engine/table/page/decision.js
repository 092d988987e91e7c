// The open decision: its prompt, a button for each option, and the keys that press them.

import { button, el, show } from "./dom.js";
import { prose } from "./prose.js";
import { point } from "./targets.js";
import { describe } from "./tooltip.js";

/** @import { Choice, Decision } from "./types.js" */
/** @typedef {{choose: (id: string, repeat: boolean) => void, alwaysPass: () => void}} Answers */

/** More options than this get a box to filter them. */
const MANY = 14;

/** @param {Choice} option */
const declines = (option) => option.id === "decline" || option.id === "no";

export class DecisionView {
  #root;
  #answers;
  /** @type {Decision | null} */
  #decision = null;
  /** The options as they were laid out, kept while one question is asked again and again. @type {Choice[]} */
  #layout = [];

  /**
   * @param {HTMLElement} root
   * @param {Answers} answers
   */
  constructor(root, answers) {
    this.#root = root;
    this.#answers = answers;
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {Decision} decision */
  ask(decision) {
    if (JSON.stringify(decision) === JSON.stringify(this.#decision)) return;
    const own = decision.options.filter((option) => !option.aside && option.id !== "decline");
    const again = this.#decision?.class === decision.class && own.every(({ id }) => this.#layout.some((old) => old.id === id));
    this.#layout = again ? this.#layout.map((old) => own.find(({ id }) => id === old.id) ?? old) : own;
    this.#decision = decision;

    const focused = this.#root.contains(document.activeElement) ? document.activeElement?.getAttribute("data-option") : undefined;
    const scrolled = again ? (this.#root.querySelector(".options")?.scrollTop ?? 0) : 0;
    const keyed = this.#layout.map((option, index) => this.#button(option, index < 9 ? String(index + 1) : "", own.includes(option)));
    const list = el("div", { class: `options${keyed.length > 6 ? " dense" : ""}` }, ...keyed);
    const last = decision.options.filter((option) => !own.includes(option));
    show(
      this.#root,
      el("h2", { id: "prompt" }, ...prose(decision.prompt)),
      keyed.length > MANY && filter(keyed),
      list,
      el(
        "div",
        { class: "closing" },
        ...last.map((option) => this.#button(option, option.aside ? "" : "0", true)),
        decision.options.some(declines) && button({ class: "quiet", id: "always-pass" }, this.#answers.alwaysPass, "Always pass on this"),
      ),
    );
    list.scrollTop = scrolled;
    this.#root.dataset.number = String(decision.number);
    if (focused !== undefined) this.focus(again ? focused : null);
  }

  /** @param {import("./dom.js").Child[]} message What is shown when this seat has nothing to decide. */
  rest(...message) {
    this.#decision = null;
    delete this.#root.dataset.number;
    show(this.#root, ...message);
  }

  /** @param {string | null} id */
  focus(id) {
    const buttons = [...this.#root.querySelectorAll("button")].filter((each) => !each.disabled);
    (buttons.find((each) => each.dataset.option === id) ?? buttons[0])?.focus({ preventScroll: true });
  }

  /**
   * @param {Choice} option
   * @param {string} key
   * @param {boolean} offered
   */
  #button(option, key, offered) {
    const attributes = { type: "button", class: option.aside ? "quiet" : "option", "data-option": option.id, "data-key": key, disabled: !offered };
    const element = el("button", attributes, key && el("kbd", { "aria-hidden": "true" }, key), el("span", {}, option.label));
    element.addEventListener("click", (event) => this.#answers.choose(option.id, event.shiftKey));
    for (const type of ["pointerenter", "focus"]) element.addEventListener(type, () => point(option.id));
    for (const type of ["pointerleave", "blur"]) element.addEventListener(type, () => point(undefined));
    return option.detail ? describe(element, { title: option.label, lines: [option.detail] }) : element;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    const isTyping = event.target instanceof HTMLInputElement || document.querySelector("dialog[open]");
    if (!digit || isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const id = this.#root.querySelector(`[data-key="${digit}"]:enabled`)?.getAttribute("data-option");
    if (id) this.#answers.choose(id, event.shiftKey && event.key !== digit);
  }
}

/** @param {HTMLButtonElement[]} buttons */
function filter(buttons) {
  const box = el("input", { type: "search", placeholder: "Filter, or pick on the board", "aria-label": "Filter the options" });
  box.addEventListener("input", () => {
    for (const each of buttons) each.hidden = !each.lastChild?.textContent?.toLowerCase().includes(box.value.toLowerCase());
  });
  return box;
}
