// For the host: watches the files that a game's rules came from, and offers to replay it under the new ones.

import { Refusal, call, explain, hostKey, pause } from "./api.js";
import { button, byId, el, show } from "./dom.js";
import { drawProblems } from "./problems.js";

/** @import { Problem } from "./types.js" */
/** @typedef {{ok: boolean, problems: Problem[]}} Edit */

/**
 * Ends at once in any browser but the host's.
 * @param {string} game
 * @param {number} seat
 */
export async function watchAsHost(game, seat) {
  const request = (/** @type {string} */ path, /** @type {object} */ more = {}) => call(path, hostKey(), { game, seat, ...more });
  const act = (/** @type {string} */ path) => request(path).catch((error) => show(byId("notice"), explain(error)));
  byId("undo").addEventListener("click", () => act("undo"));
  let [stamp, failed] = [undefined, null];
  while (hostKey()) {
    try {
      const { files, fault } = await request("playtest", { stamp });
      byId("undo").hidden = false;
      if (files.stamp !== stamp) drawEdit(files.edit, () => act("replay"));
      if (fault !== failed) drawFault(fault);
      [stamp, failed] = [files.stamp, fault];
    } catch (error) {
      if (error instanceof Refusal && error.status < 500) return;
    }
    await pause(document.hidden ? 3000 : 1000);
  }
}

/**
 * @param {Edit | null} edit
 * @param {() => void} replay
 */
function drawEdit(edit, replay) {
  const root = byId("playtest");
  if (!edit) return show(root);
  show(
    root,
    el("h2", {}, edit.ok ? "The rules' files have changed" : "The rules' files have changed, and have errors"),
    ...drawProblems(edit.problems),
    edit.ok && button({ class: "primary", id: "replay" }, replay, "Replay this game under the new rules"),
    dismiss(root),
  );
}

/** @param {string | null} report */
function drawFault(report) {
  const root = byId("fault");
  if (!report) return show(root);
  show(root, el("h2", {}, "The game has stopped"), ...drawProblems([{ severity: "error", report }]), dismiss(root));
}

/** @param {HTMLElement} root */
function dismiss(root) {
  return button({ class: "quiet" }, () => show(root), "Dismiss");
}
