// The log of what this seat has heard.

import { button, el } from "../shared/dom";
import { prose } from "./prose";

/** Older lines than these are drawn only on request. */
const RECENT = 300;

export class LogView {
  #list;
  #lines: string[] = [];

  constructor(list: HTMLElement) {
    this.#list = list;
  }

  get heard() {
    return this.#lines.length;
  }

  update({ from, lines }: { from: number; lines: string[] }) {
    const list = this.#list;
    const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 60;
    const known = this.heard;
    this.#lines = [...this.#lines.slice(0, from), ...lines];
    if (from === 0) this.#redraw(RECENT);
    else list.append(...this.#lines.slice(known).map(line));
    if (atEnd || from === 0) list.scrollTop = list.scrollHeight;
  }

  #redraw(most: number) {
    const earlier = el(
      "p",
      {},
      button({ class: "quiet" }, () => this.#redraw(Infinity), "Show earlier lines"),
    );
    this.#list.replaceChildren(...(this.heard > most ? [earlier] : []), ...this.#lines.slice(-most).map(line));
  }
}

function line(text: string) {
  return el("p", {}, ...prose(text));
}
