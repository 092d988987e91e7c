// A seat's link to its game: keeps its state current, and sends what it does. The engine holds everything, so a
// reload loses nothing.

import { Refusal, call, explain, pause } from "../shared/api";
import type { About, Act, LogEntry, Message, Position, State, WaitAct } from "../shared/protocol";
import { freshId, recall, remember } from "../shared/stored";
import { endOf, missedBetween } from "./missed";

/** How often a page asks for news when it is not kept waiting for it. */
const GLANCE = 1500;

export class Seat {
  about: About | undefined;
  state: State | undefined;
  log: LogEntry[] = [];
  chat: Message[] = [];
  /** Why the last request failed. */
  notice = "";
  /** What passed the seat by. It stands until the seat next answers. */
  missed = "";
  onChange = () => {};
  #token;
  #page = { tab: freshId(), browser: remember("browser", recall("browser", freshId())) };
  /** What is on its way. A poll that it overtakes is out of date. */
  #sending: Promise<boolean> | undefined;
  #doing = "";
  #sent = 0;
  #deadline = 0;
  #poll = new AbortController();

  constructor(token: string) {
    this.#token = token;
  }

  get isBusy() {
    return this.#sending !== undefined;
  }

  /** Asks something that changes nothing. */
  ask<Reply>(route: string, body: object = {}) {
    return call<Reply>(`seat/${route}`, this.#token, body);
  }

  /** Says whether it was done. It waits for what is on its way, unless it is more of the same, as in a double click. */
  async act(act: Act | WaitAct) {
    while (this.#sending) {
      if (this.#doing === act.do) return false;
      await this.#sending;
    }
    this.#doing = act.do;
    this.#sent += 1;
    this.#sending = this.ask<State>("act", { ...act, ...this.#position() }).then(
      (state) => (this.#accept(state, act), true),
      (error) => (this.notify(explain(error)), false),
    );
    this.notify("");
    const isDone = await this.#sending;
    this.#sending = undefined;
    this.onChange();
    return isDone;
  }

  notify(notice: string) {
    this.notice = notice;
    this.onChange();
  }

  dismissMissed() {
    this.missed = "";
    this.onChange();
  }

  /** Runs until the link stops working. */
  async follow() {
    document.addEventListener("visibilitychange", () => this.#poll.abort());
    for (let failed = false; ;) {
      const { signal } = (this.#poll = new AbortController());
      try {
        this.about ??= await this.ask<About>("about");
        const isNews = await this.#hear(failed, signal);
        if (failed) this.notify("");
        failed = false;
        if (!isNews || document.hidden) await Promise.race([pause(GLANCE), aborted(signal)]);
      } catch (error) {
        if (signal.aborted) continue;
        failed = true;
        this.notify(error instanceof Refusal ? error.message : "The table cannot be reached. Trying again…");
        if (error instanceof Refusal && error.status < 500) return;
        await pause(1000);
      }
    }
  }

  /** Says whether it is worth asking again at once. */
  async #hear(atOnce: boolean, signal: AbortSignal) {
    const [sent, began] = [this.#sent, performance.now()];
    // A browser allows a site six connections, so a page that is out of sight does not hold one open.
    const version = atOnce || document.hidden ? undefined : this.state?.version;
    const next = await call<State>("seat/state", this.#token, { version, ...this.#position() }, signal);
    await this.#sending;
    if (sent === this.#sent && next.version !== this.state?.version) this.#accept(next);
    return next.version !== version || performance.now() - began > GLANCE;
  }

  #position(): Position {
    const { state, log, chat } = this;
    return { edition: state?.edition, heard: log.length, chat: chat.length, hidden: document.hidden, ...this.#page };
  }

  #accept(next: State, act?: Act | WaitAct) {
    if (this.state && next.replays !== this.state.replays) return location.reload();
    if (act?.do === "choose" || act?.do === "confirm") this.missed = "";
    else if (this.state && (!act || act.do === "say"))
      this.missed = missedBetween(this.state, next, this.#deadline) ?? this.missed;
    const { clock } = next.waiting;
    if (clock && clock.until !== this.state?.waiting.clock?.until) this.#deadline = endOf(clock);
    this.state = next;
    this.log = [...this.log.slice(0, next.log.from), ...next.log.entries];
    this.chat = [...this.chat.slice(0, next.chat.from), ...next.chat.messages];
    this.onChange();
  }
}

function aborted(signal: AbortSignal) {
  return new Promise((resolve) => (signal.aborted ? resolve(null) : signal.addEventListener("abort", resolve)));
}
