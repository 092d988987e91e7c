// The log of what this seat has heard.

import { button, el } from "./dom.js";
import { prose } from "./prose.js";

/** Older lines than these are drawn only on request. */
const RECENT = 300;

export class LogView {
  #list;
  /** @type {string[]} */
  #lines = [];

  /** @param {HTMLElement} list */
  constructor(list) {
    this.#list = list;
  }

  get heard() {
    return this.#lines.length;
  }

  /** @param {{from: number, lines: string[]}} log */
  update({ from, lines }) {
    const list = this.#list;
    const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 60;
    const known = this.heard;
    this.#lines = [...this.#lines.slice(0, from), ...lines];
    if (from === 0) this.#redraw(RECENT);
    else list.append(...this.#lines.slice(known).map(line));
    if (atEnd || from === 0) list.scrollTop = list.scrollHeight;
  }

  /** @param {number} most */
  #redraw(most) {
    const earlier = el("p", {}, button({ class: "quiet" }, () => this.#redraw(Infinity), "Show earlier lines"));
    this.#list.replaceChildren(...(this.heard > most ? [earlier] : []), ...this.#lines.slice(-most).map(line));
  }
}

/** @param {string} text */
function line(text) {
  return el("p", {}, ...prose(text));
}
