// A seat's page: keeps its state current, and sends its answers. The server holds everything, so a reload loses nothing.

import { Refusal, call, explain, pause } from "./api.js";
import { byId, show } from "./dom.js";
import { watchFiles } from "./playtest.js";
import { Screen } from "./screen.js";
import { optionsAt } from "./targets.js";

/** @import { About, State } from "./types.js" */

const token = location.hash.slice(1);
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
  if (state && next.edition !== state.edition) return location.reload();
  state = next;
  screen.update(next);
}

/**
 * @param {string} path
 * @param {object} body
 */
async function send(path, body) {
  if (sending) return;
  answers += 1;
  notify("");
  sending = call(path, token, { ...body, ...position() }).then(accept, (error) => notify(explain(error)));
  await sending;
  sending = undefined;
}

/**
 * @param {string} id
 * @param {boolean} repeat Whether to take the option for as long as the same question offers it.
 */
async function choose(id, repeat) {
  const asked = state?.decision;
  if (!asked) return;
  await send("seat/choose", { choose: id, number: asked.number });
  const next = state?.decision;
  const isOffered = next && next.number > asked.number && next.class === asked.class && next.options.some((option) => option.id === id);
  if (repeat && isOffered) await choose(id, true);
}

/** @param {MouseEvent} event */
function pick(event) {
  const options = optionsAt(event.target);
  if (options.length === 1) choose(options[0].id, event.shiftKey);
  else if (options.length > 1) screen.decision.focus(options[0].id);
}

/**
 * Tries a request until the server is there to answer it.
 * @param {string} path
 * @param {() => object} body
 */
async function insist(path, body) {
  for (let failed = false; ; failed = true) {
    try {
      const reply = await call(path, token, { ...body(), ...(failed ? { version: undefined } : {}) });
      if (failed) notify("");
      return reply;
    } catch (error) {
      notify(error instanceof Refusal ? error.message : "The server cannot be reached. Trying again…");
      if (error instanceof Refusal && error.status < 500) return new Promise(() => {});
      await pause(1000);
    }
  }
}

async function main() {
  /** @type {About} */
  const about = await insist("seat/about", () => ({}));
  screen = new Screen(about, {
    choose,
    alwaysPass: () => send("seat/pass", { number: state?.decision?.number }),
    askAgain: (kind) => send("seat/ask", { class: kind }),
  });
  document.addEventListener("click", pick);
  watchFiles(byId("playtest"), about.game);
  for (;;) {
    const before = answers;
    /** @type {State} */
    const next = await insist("seat/state", () => ({ version: state?.version, ...position() }));
    await sending;
    if (before === answers && next.version !== state?.version) accept(next);
  }
}

addEventListener("hashchange", () => location.reload());
byId("open-help").addEventListener("click", () => /** @type {HTMLDialogElement} */ (byId("help")).showModal());
main();
