// Asks the rules why a number is what it is, or why something cannot be picked.

import { explain } from "./api.js";
import { byId, el, show } from "./dom.js";
import { prose } from "./prose.js";
import { hideTooltip, noteAt } from "./tooltip.js";

/** @import { Finding } from "./types.js" */

export class WhyView {
  #dialog = /** @type {HTMLDialogElement} */ (byId("why"));
  #field = /** @type {HTMLInputElement} */ (byId("question"));
  #request;

  /** @param {(question: string) => Promise<Finding[]>} request */
  constructor(request) {
    this.#request = request;
    byId("ask-why").addEventListener("submit", (event) => {
      event.preventDefault();
      this.ask(this.#field.value);
    });
    byId("open-why").addEventListener("click", () => this.ask(""));
    document.addEventListener("contextmenu", (event) => this.#askAbout(event));
    document.addEventListener("keydown", (event) => event.key === "?" && event.target !== this.#field && this.#askAbout(event));
  }

  /** @param {string} questions With `;` between them. None at all asks about the open decision. */
  async ask(questions) {
    const each = questions.split(";").map((question) => this.#request(question));
    const replies = await Promise.allSettled(each);
    const findings = replies.flatMap((reply) => (reply.status === "fulfilled" ? reply.value : []));
    const distinct = new Map(findings.map((finding) => [finding.summary, finding]));
    const advice = replies.flatMap((reply) => (reply.status === "rejected" ? [explain(reply.reason)] : []));
    show(byId("findings"), ...[...distinct.values()].map(drawFinding), findings.length === 0 && el("p", {}, advice[0]));
    this.#field.value = each.length === 1 ? questions : "";
    if (!this.#dialog.open) this.#dialog.showModal();
    hideTooltip();
  }

  /** @param {Event} event */
  #askAbout(event) {
    const note = noteAt(event.target);
    if (event.type === "contextmenu" && !note?.about && !note?.why) return;
    event.preventDefault();
    this.ask(note?.why ?? note?.about ?? "");
  }
}

/** @param {Finding} finding */
function drawFinding({ summary, reasons }) {
  const draw = (/** @type {Finding["reasons"][number]} */ reason) =>
    el("li", {}, ...prose(reason.text), el("small", {}, reason.detail), el("small", {}, `${reason.package}, at ${reason.file}:${reason.line}`));
  return el("section", { class: "finding" }, el("h3", {}, ...prose(summary)), el("ul", {}, ...reasons.map(draw)));
}
