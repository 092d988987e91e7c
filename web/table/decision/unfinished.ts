// The picks of plans that were not confirmed, kept for when an interrupted question is asked again.

import type { Decision, Picked, State } from "../../shared/protocol";

export type Picks = Record<string, Picked[]>;

const kept = new Map<string, Picks>();

/** It differs once the seat has answered that question, on any page, or the game has gone back or into a new stage. */
function occasion({ edition, stage, back }: State, { ask, prompt }: Decision) {
  return JSON.stringify([edition, stage, ask, prompt, back.answers.find((past) => past.prompt === prompt)?.number]);
}

/** A chance to react does not come again, so nothing is kept for one. */
export function unfinished(state: State, decision?: Decision | null) {
  const key = decision && !decision.reaction ? occasion(state, decision) : undefined;
  return {
    picks: key ? kept.get(key) : undefined,
    keep(picks: Picks) {
      if (key && Object.keys(picks).length > 0) kept.set(key, picks);
      else if (key) kept.delete(key);
    },
  };
}
