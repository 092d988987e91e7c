// For the host: watches the files that a game's rules came from, and offers to replay it under the new ones.

import { Refusal, call, explain, hostKey, pause } from "./api.js";
import { button, el, show } from "./dom.js";
import { drawProblems } from "./problems.js";

/** @typedef {{edited: boolean, ok: boolean, problems: import("./types.js").Problem[], fault: string | null}} Files */

/**
 * @param {HTMLElement} root
 * @param {string} game
 */
export async function watchFiles(root, game) {
  let last = "";
  while (hostKey()) {
    try {
      /** @type {Files} */
      const files = await call("playtest", hostKey(), { game });
      if (JSON.stringify(files) !== last && (files.edited || files.fault || !root.querySelector(".outcome"))) draw(root, files, game);
      last = JSON.stringify(files);
    } catch (error) {
      if (error instanceof Refusal && error.status < 500) return;
    }
    await pause(1000);
  }
}

/**
 * @param {HTMLElement} root
 * @param {Files} files
 * @param {string} game
 */
function draw(root, { edited, ok, problems, fault }, game) {
  const dismiss = button({ class: "quiet" }, () => show(root), "Dismiss");
  const replay = async () => {
    const outcome = await call("replay", hostKey(), { game }).then(({ message }) => message, explain);
    show(root, el("p", { class: "outcome" }, outcome), dismiss);
  };
  const heading = ok ? "The rules' files have changed" : "The rules' files have changed, and have errors";
  show(
    root,
    ...(fault ? [el("h2", {}, "A rule has failed"), ...drawProblems([{ severity: "error", report: fault }])] : []),
    ...(edited ? [el("h2", {}, heading), ...drawProblems(problems)] : []),
    edited && ok && button({ class: "primary", id: "replay" }, replay, "Replay this game under the new rules"),
    (edited || Boolean(fault)) && dismiss,
  );
}
