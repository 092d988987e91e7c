// A seat's page: keeps its state current, and sends its answers. The server holds everything, so a reload loses nothing.

import { Refusal, call, explain, pause } from "./api.js";
import { byId, show } from "./dom.js";
import { watchAsHost } from "./playtest.js";
import { Screen } from "./screen.js";
import { optionsAt, optionsWithin } from "./targets.js";
import { noteAt } from "./tooltip.js";
import { WhyView } from "./why.js";

/** @import { About, State } from "./types.js" */

/** A question that never stops coming back is put to the player again after this many answers. */
const MOST_REPEATS = 50;

const token = location.hash.slice(1);
const why = new WhyView((question) => call("seat/why", token, { question }));
/** @type {Screen} */
let screen;
/** @type {State | undefined} */
let state;
/** The answer that is on its way. A poll that it overtakes is out of date. @type {Promise<void> | undefined} */
let sending;
let answers = 0;

/** @param {string} message */
function notify(message) {
  show(byId("notice"), message);
}

/** What the server needs to send only the news. */
function position() {
  return { edition: state?.edition, heard: screen.log.heard };
}

/** @param {State} next */
function accept(next) {
  if (state && next.replays !== state.replays) return location.reload();
  state = next;
  screen.update(next);
}

/** @param {object} deed */
async function send(deed) {
  if (sending) return;
  answers += 1;
  notify("");
  sending = call("seat/act", token, { ...deed, ...position() }).then(accept, (error) => notify(explain(error)));
  await sending;
  sending = undefined;
}

/**
 * Answers the open question, and again for as long as it comes straight back and `pick` names one of its options.
 * @param {(round: number) => string | null | undefined} pick
 */
async function answer(pick) {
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

/**
 * @param {string} id
 * @param {boolean} repeat
 */
function choose(id, repeat) {
  screen.decision.taken = id;
  answer((round) => (repeat || round === 0 ? id : null));
}

/** @param {MouseEvent} event */
function pick(event) {
  const [options, question] = [optionsAt(event.target), noteAt(event.target)?.why];
  // A tap is how a finger reads a tooltip, so it asks why by a long press.
  const isTap = event instanceof PointerEvent && event.pointerType === "touch";
  if (options.length === 1) choose(options[0].id, event.shiftKey);
  else if (options.length > 1) screen.decision.narrow(options);
  else if (optionsWithin(event.target).length > 0) screen.decision.narrow(optionsWithin(event.target));
  else if (question && !isTap) why.ask(question);
}

/**
 * Tries a request until the server is there to answer it.
 * @param {string} path
 * @param {(failed: boolean) => object} body
 */
async function insist(path, body) {
  for (let failed = false; ; failed = true) {
    try {
      const reply = await call(path, token, body(failed));
      if (failed) notify("");
      return reply;
    } catch (error) {
      notify(error instanceof Refusal ? error.message : "The server cannot be reached. Trying again…");
      if (error instanceof Refusal && error.status < 500) return new Promise(() => {});
      await pause(1000);
    }
  }
}

async function poll() {
  const before = answers;
  // A browser allows a site six connections, so a tab that is out of sight does not hold one open.
  /** @type {State} */
  const next = await insist("seat/state", (failed) => ({ version: failed || document.hidden ? undefined : state?.version, ...position() }));
  await sending;
  if (before === answers && next.version !== state?.version) accept(next);
  if (document.hidden) await Promise.race([pause(2000), new Promise((wake) => (document.onvisibilitychange = wake))]);
}

async function main() {
  /** @type {About} */
  const about = await insist("seat/about", () => ({}));
  screen = new Screen(about, {
    choose,
    followSuggestions: () => answer(() => state?.suggestion),
    alwaysPass: () => send({ do: "always_pass", number: state?.decision?.number }),
    askAgain: (kind) => send({ do: "ask_again", class: kind }),
  });
  document.addEventListener("click", pick);
  await poll();
  watchAsHost(about.game, state?.seat ?? 0);
  for (;;) await poll();
}

addEventListener("hashchange", () => location.reload());
byId("open-help").addEventListener("click", () => /** @type {HTMLDialogElement} */ (byId("help")).showModal());
main();
