// Asks the rules why a number is what it is, or why something cannot be picked.

import { explain } from "../shared/api";
import { byId, el, show } from "../shared/dom";
import { prose } from "./prose";
import { hideTooltip, noteAt } from "../shared/tooltip";

import type { Finding } from "../shared/types";

export class WhyView {
  #dialog = byId("why") as HTMLDialogElement;
  #field = byId("question") as HTMLInputElement;
  #request;

  constructor(request: (question: string) => Promise<Finding[]>) {
    this.#request = request;
    byId("ask-why").addEventListener("submit", (event) => {
      event.preventDefault();
      this.ask(this.#field.value);
    });
    byId("open-why").addEventListener("click", () => this.ask(""));
    document.addEventListener("contextmenu", (event) => this.#askAbout(event));
    document.addEventListener(
      "keydown",
      (event) => event.key === "?" && event.target !== this.#field && this.#askAbout(event),
    );
  }

  /** @param questions With `;` between them. None at all asks about the open decision. */
  async ask(questions: string) {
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

  #askAbout(event: Event) {
    const note = noteAt(event.target);
    if (event.type === "contextmenu" && !note?.about && !note?.why) return;
    event.preventDefault();
    this.ask(note?.why ?? note?.about ?? "");
  }
}

function drawFinding({ summary, reasons }: Finding) {
  const draw = (reason: Finding["reasons"][number]) =>
    el(
      "li",
      {},
      ...prose(reason.text),
      el("small", {}, reason.detail),
      el("small", {}, `${reason.package}, at ${reason.file}:${reason.line}`),
    );
  return el("section", { class: "finding" }, el("h3", {}, ...prose(summary)), el("ul", {}, ...reasons.map(draw)));
}
