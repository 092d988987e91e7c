// A seat's page: keeps its state current, and sends its answers. The server holds everything, so a reload loses nothing.

import "../shared/base.css";
import "./play.css";
import "./panels.css";
import { Refusal, call, explain, pause } from "../shared/api";
import { byId, show } from "../shared/dom";
import { watchAsHost } from "./playtest";
import { Screen } from "./screen";
import { optionsAt, optionsWithin } from "../shared/targets";
import { noteAt } from "../shared/tooltip";
import { WhyView } from "./why";

import type { About, State } from "../shared/types";

/** A question that never stops coming back is put to the player again after this many answers. */
const MOST_REPEATS = 50;

const token = location.hash.slice(1);
const why = new WhyView((question) => call("seat/why", token, { question }));
let screen: Screen;
let state: State | undefined;
/** The answer that is on its way. A poll that it overtakes is out of date. */
let sending: Promise<void> | undefined;
let answers = 0;

function notify(message: string) {
  show(byId("notice"), message);
}

/** What the server needs to send only the news. */
function position() {
  return { edition: state?.edition, heard: screen.log.heard };
}

function accept(next: State) {
  if (state && next.replays !== state.replays) return location.reload();
  state = next;
  screen.update(next);
}

async function send(deed: object) {
  if (sending) return;
  answers += 1;
  notify("");
  sending = call<State>("seat/act", token, { ...deed, ...position() }).then(accept, (error) => notify(explain(error)));
  await sending;
  sending = undefined;
}

/** Answers the open question, and again for as long as it comes straight back and `pick` names one of its options. */
async function answer(pick: (round: number) => string | null | undefined) {
  const first = state?.decision;
  if (!first || document.body.classList.contains("answering")) return;
  document.body.classList.add("answering");
  for (let round = 0; round < MOST_REPEATS; round += 1) {
    const [asked, id] = [state?.decision, pick(round)];
    const isAgain = asked?.number === first.number + round && asked.class === first.class;
    if (!isAgain || !asked.options.some((option) => option.id === id)) break;
    await send({ do: "choose", id, number: asked.number });
    if (id === "decline") break;
  }
  document.body.classList.remove("answering");
}

function choose(id: string, repeat: boolean) {
  screen.decision.taken = id;
  answer((round) => (repeat || round === 0 ? id : null));
}

function pick(event: MouseEvent) {
  const [options, question] = [optionsAt(event.target), noteAt(event.target)?.why];
  // A tap is how a finger reads a tooltip, so it asks why by a long press.
  const isTap = event instanceof PointerEvent && event.pointerType === "touch";
  if (options.length === 1) choose(options[0].id, event.shiftKey);
  else if (options.length > 1) screen.decision.narrow(options);
  else if (optionsWithin(event.target).length > 0) screen.decision.narrow(optionsWithin(event.target));
  else if (question && !isTap) why.ask(question);
}

/** Tries a request until the server is there to answer it. */
async function insist<Reply>(path: string, body: (failed: boolean) => object) {
  for (let failed = false; ; failed = true) {
    try {
      const reply = await call<Reply>(path, token, body(failed));
      if (failed) notify("");
      return reply;
    } catch (error) {
      notify(error instanceof Refusal ? error.message : "The server cannot be reached. Trying again…");
      if (error instanceof Refusal && error.status < 500) return new Promise<never>(() => {});
      await pause(1000);
    }
  }
}

async function poll() {
  const before = answers;
  // A browser allows a site six connections, so a tab that is out of sight does not hold one open.
  const next: State = await insist("seat/state", (failed) => ({
    version: failed || document.hidden ? undefined : state?.version,
    ...position(),
  }));
  await sending;
  if (before === answers && next.version !== state?.version) accept(next);
  if (document.hidden) await Promise.race([pause(2000), new Promise((wake) => (document.onvisibilitychange = wake))]);
}

async function main() {
  const about: About = await insist("seat/about", () => ({}));
  screen = new Screen(about, {
    choose,
    followSuggestions: () => answer(() => state?.suggestion),
  });
  document.addEventListener("click", pick);
  await poll();
  watchAsHost(about.game, state?.seat ?? 0);
  for (;;) await poll();
}

addEventListener("hashchange", () => location.reload());
byId("open-help").addEventListener("click", () => (byId("help") as HTMLDialogElement).showModal());
main();
