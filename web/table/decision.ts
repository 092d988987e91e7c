// The open decision: its prompt, a button for each option, and the keys that press them.

import { button, el, show } from "../shared/dom";
import { prose, withDice } from "./prose";
import { point } from "../shared/targets";
import { describe } from "../shared/tooltip";

import type { Choice, Decision } from "../shared/types";
export type Answers = {
  choose: (id: string, repeat: boolean) => void;
  followSuggestions: () => void;
};

/** More options than this get a box to filter them. */
const MANY = 14;
/** Bots often answer within this many milliseconds, and the panel should not blink while they do. */
const MOMENT = 250;
const SUGGEST_HELP = "Answers as a bot would, from what you can see, for as long as this question is asked";

const isDense = (options: Choice[]) =>
  options.length > 6 || (options.length > 4 && options.every(({ label }) => label.length < 20));

export class DecisionView {
  /** The id of the option that was taken last. */
  taken = "";
  #root;
  #answers;
  #decision: Decision | null = null;
  /** The options as they were laid out, kept while one question is asked again and again. */
  #layout: Choice[] = [];
  #timer = 0;
  /** The option that had the keyboard when its decision was answered. */
  #focused: string | null | undefined;

  constructor(root: HTMLElement, answers: Answers) {
    this.#root = root;
    this.#answers = answers;
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  ask(decision: Decision, suggestion: string | null) {
    this.#settle();
    if (JSON.stringify(decision) === JSON.stringify(this.#decision)) return;
    const own = decision.options.filter((option) => !option.aside && option.id !== "decline");
    const again =
      this.#decision?.class === decision.class && own.every(({ id }) => this.#layout.some((old) => old.id === id));
    this.#layout = again ? this.#layout.map((old) => own.find(({ id }) => id === old.id) ?? old) : own;
    this.#decision = decision;

    const scrolled = again ? (this.#root.querySelector(".options")?.scrollTop ?? 0) : 0;
    const keyed = this.#layout.map((option, index) =>
      this.#button(option, index < 9 ? String(index + 1) : "", own.includes(option)),
    );
    const list = el("div", { class: `options${isDense(this.#layout) ? " dense" : ""}` }, ...keyed);
    const repeatable = again && own.find(({ id }) => id === this.taken);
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
        repeatable &&
          button(
            { class: "quiet", id: "repeat" },
            () => this.#answers.choose(repeatable.id, true),
            `All: ${repeatable.label}`,
          ),
        suggestion &&
          button(
            { class: "quiet", id: "suggest", title: SUGGEST_HELP },
            this.#answers.followSuggestions,
            el("kbd", { "aria-hidden": "true" }, "A"),
            " Choose for me",
          ),
      ),
    );
    list.scrollTop = scrolled;
    this.#root.dataset.number = String(decision.number);
    if (this.#focused !== undefined && document.activeElement === document.body)
      this.#focus(again ? this.#focused : null);
    this.#focused = undefined;
  }

  wait() {
    if (this.#root.hasAttribute("aria-busy")) return;
    delete this.#root.dataset.number;
    this.#root.setAttribute("aria-busy", "true");
    this.#timer = window.setTimeout(
      () => this.rest(el("h2", { class: "waiting" }, "Waiting for the others…")),
      this.#decision ? MOMENT : 0,
    );
  }

  /** @param options Those that a click on the board may have meant. */
  narrow(options: Choice[]) {
    for (const each of this.#root.querySelectorAll("button"))
      each.classList.toggle(
        "meant",
        options.some(({ id }) => id === each.dataset.option),
      );
    this.#focus(options[0].id);
    document.activeElement?.scrollIntoView({ block: "nearest" });
  }

  #settle() {
    clearTimeout(this.#timer);
    this.#root.removeAttribute("aria-busy");
    if (this.#root.contains(document.activeElement))
      this.#focused = document.activeElement?.getAttribute("data-option");
  }

  /** @param message What is shown when this seat has nothing to decide. */
  rest(...message: import("../shared/dom").Child[]) {
    this.#settle();
    this.#decision = null;
    delete this.#root.dataset.number;
    show(this.#root, ...message);
  }

  #focus(id: string | null) {
    const buttons = [...this.#root.querySelectorAll("button")].filter((each) => !each.disabled);
    (buttons.find((each) => each.dataset.option === id) ?? buttons[0])?.focus({ preventScroll: true });
  }

  #button(option: Choice, key: string, offered: boolean) {
    const attributes = {
      type: "button",
      class: option.aside ? "quiet" : "option",
      "data-option": option.id,
      "data-key": key,
      disabled: !offered,
    };
    const element = el(
      "button",
      attributes,
      key && el("kbd", { "aria-hidden": "true" }, key),
      el("span", {}, ...withDice(option.label)),
    );
    element.addEventListener("click", (event) => this.#answers.choose(option.id, event.shiftKey));
    for (const type of ["pointerenter", "focus"]) element.addEventListener(type, () => point(option.id));
    for (const type of ["pointerleave", "blur"]) element.addEventListener(type, () => point(undefined));
    return option.detail ? describe(element, { title: option.label, lines: [option.detail] }) : element;
  }

  #press(event: KeyboardEvent) {
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    const isTyping = event.target instanceof HTMLInputElement || document.querySelector("dialog[open]");
    if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key.toLowerCase() === "a") return this.#answers.followSuggestions();
    if (!digit) return;
    const id = this.#root.querySelector(`[data-key="${digit}"]:enabled`)?.getAttribute("data-option");
    if (id) this.#answers.choose(id, event.shiftKey && event.key !== digit);
  }
}

function filter(buttons: HTMLButtonElement[]) {
  const box = el("input", {
    type: "search",
    placeholder: "Filter, or pick on the board",
    "aria-label": "Filter the options",
  });
  box.addEventListener("input", () => {
    for (const each of buttons)
      each.hidden = !each.lastChild?.textContent?.toLowerCase().includes(box.value.toLowerCase());
  });
  return box;
}
