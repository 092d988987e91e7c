// A finished game: who won, where the points came from, and a way to step through it.

import { useEffect, useRef, useState } from "preact/hooks";
import { Player } from "../../shared/Icons";
import { explain } from "../../shared/api";
import type { End, Review } from "../../shared/protocol";
import { useTable } from "../context";

type Props = { end: End; review?: Review; onReview: (review?: Review) => void };

export function Ending({ end, review, onReview }: Props) {
  const { seat, state } = useTable();
  const [wanted, setWanted] = useState(Number.MAX_SAFE_INTEGER);
  const latest = useRef(0);
  useEffect(() => {
    const mine = ++latest.current;
    const ask = () =>
      seat.ask<Review>("review", { answer: Math.min(wanted, 2 ** 31) }).then(
        (next) => mine === latest.current && onReview(next),
        (error) => seat.notify(explain(error)),
      );
    const timer = setTimeout(ask, 40);
    return () => clearTimeout(timer);
  }, [wanted]);
  useEffect(() => () => onReview(), []);
  const at = Math.min(wanted, review?.answers ?? 0);
  const ranked = end.scores.map((score, index) => ({ score, who: index + 1 })).sort((a, b) => b.score - a.score);
  const name = (who: number) => state.seats[who - 1]?.name ?? undefined;
  return (
    <div class="ending scrolls">
      <h2 id="ending">
        {end.winners.length === 0 && "Nobody"}
        {end.winners.map((who, index) => [index > 0 && " and ", <Player seat={who} name={name(who)} />])}
        {end.winners.length > 1 ? " win" : " wins"}
      </h2>
      {review && (
        <div class="stepping" data-repeats>
          <button type="button" aria-label="A step back" disabled={at === 0} onClick={() => setWanted(at - 1)}>
            ◀
          </button>
          <input
            type="range"
            aria-label="Step through the game"
            max={review.answers}
            value={at}
            onInput={(event) => setWanted(event.currentTarget.valueAsNumber)}
          />
          <button
            type="button"
            aria-label="A step on"
            disabled={at === review.answers}
            onClick={() => setWanted(at + 1)}
          >
            ▶
          </button>
        </div>
      )}
      {end.scores.some(Boolean) &&
        ranked.map(({ score, who }) => (
          <details key={who} class="score" open={end.winners.includes(who)}>
            <summary>
              <Player seat={who} name={name(who)} />
              <b class="number">{score}</b>
            </summary>
            {review?.points.map(
              ({ seat: scorer, answer, change, lines }) =>
                scorer === who && (
                  <button type="button" class="link" onClick={() => setWanted(answer)}>
                    <b>{change > 0 ? `+${change}` : change}</b> {lines.slice(-3).join(". ")}
                  </button>
                ),
            )}
          </details>
        ))}
      <small>This game's seed was {end.seed}.</small>
    </div>
  );
}
