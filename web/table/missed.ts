// What passed a seat by between two of its states, which the log cannot say without giving it away.

import type { Clock, State } from "../shared/protocol";

/** A page may hear of a clock this many milliseconds after it started. */
const LAG = 700;

/** The host's time of day may not be this machine's, so it is trusted only where it makes sense. */
export function endOf({ until, length }: Clock) {
  return until > Date.now() && until < Date.now() + length ? until : Date.now() + length;
}

/** @param deadline When the clock of the earlier state ends, by this machine's time. */
export function missedBetween(before: State, after: State, deadline: number) {
  if (before.edition !== after.edition || after.seats[after.seat - 1]?.player !== "human") return undefined;
  const { clock, prepared } = before.waiting;
  const plays = before.decision?.options.filter(({ kind, aside }) => kind !== "pass" && !aside) ?? [];
  if (clock && plays.length > 0 && before.decision?.number !== after.decision?.number && Date.now() > deadline - LAG)
    return `The clock ran out, so you did not play ${plays.map(({ label }) => label).join(" or ")}.`;
  const isDropped = prepared.length > 0 && after.waiting.prepared.length === 0;
  const wasTaken = before.back.answers[0]?.number !== after.back.answers[0]?.number;
  if (isDropped && !wasTaken && after.decision && !after.decision.reaction)
    return `Your early answer was no longer on offer when your turn came: “${prepared.join(", ")}”.`;
  return undefined;
}
