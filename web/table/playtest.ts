// For the host: watches the files that a game's rules came from, and offers to replay it under the new ones.

import { Refusal, call, explain, hostKey, pause } from "../shared/api";
import { button, byId, el, show } from "../shared/dom";
import { drawProblems } from "../shared/problems";

import type { Problem } from "../shared/types";
export type Edit = { ok: boolean; problems: Problem[]; keeps: number; text: string };
type Watch = { files: { stamp: number; edit: Edit | null }; fault: string | null };

/** Ends at once in any browser but the host's. */
export async function watchAsHost(game: string, seat: number) {
  const request = (path: string, more: object = {}) => call<Watch>(path, hostKey(), { game, seat, ...more });
  const act = async (deed: string, keeps?: number) => {
    try {
      const { edition } = await call<{ edition: number }>("seat/state", location.hash.slice(1));
      await request("game", { do: deed, edition, keeps });
    } catch (error) {
      show(byId("notice"), explain(error));
    }
  };
  byId("undo").addEventListener("click", () => act("back"));
  let stamp: number | undefined;
  let failed: string | null = null;
  while (hostKey()) {
    try {
      const { files, fault } = await request("playtest", { stamp });
      byId("undo").hidden = false;
      if (files.stamp !== stamp) drawEdit(files.edit, () => act("replay", files.edit?.keeps));
      if (fault !== failed) drawFault(fault);
      [stamp, failed] = [files.stamp, fault];
    } catch (error) {
      if (error instanceof Refusal && error.status < 500) return;
    }
    await pause(document.hidden ? 3000 : 1000);
  }
}

function drawEdit(edit: Edit | null, replay: () => void) {
  const root = byId("playtest");
  if (!edit) return show(root);
  show(
    root,
    el("h2", {}, edit.ok ? "The rules' files have changed" : "The rules' files have changed, and have errors"),
    ...drawProblems(edit.problems),
    el("p", {}, edit.text),
    edit.ok && button({ class: "primary", id: "replay" }, replay, "Replay this game under the new rules"),
    dismiss(root),
  );
}

function drawFault(report: string | null) {
  const root = byId("fault");
  if (!report) return show(root);
  show(root, el("h2", {}, "The game has stopped"), ...drawProblems([{ severity: "error", report }]), dismiss(root));
}

function dismiss(root: HTMLElement) {
  return button({ class: "quiet" }, () => show(root), "Dismiss");
}
