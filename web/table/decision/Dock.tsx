// The place of the open decision. With none, it says what the game waits for, or how it ended.

import { useEffect, useState } from "preact/hooks";
import { Icon } from "../../shared/Icons";
import type { Review } from "../../shared/protocol";
import { useTable } from "../context";
import { Deciding } from "./Deciding";
import { Ending } from "./Ending";
import { News } from "./News";

export function Dock(props: { review?: Review; onReview: (review?: Review) => void }) {
  const { seat, state } = useTable();
  const { decision, end, halted } = state;
  const [isFolded, setFolded] = useState(false);
  useEffect(() => setFolded(false), [decision?.number]);
  const isBot = state.seat > 0 && state.seats[state.seat - 1].player !== "human";
  return (
    <section
      id="decision"
      class={[decision && "asked", isFolded && "folded"].filter(Boolean).join(" ")}
      aria-label="Your decision"
      aria-busy={seat.isBusy}
      data-number={decision?.number}
    >
      {(decision || end) && (
        <button type="button" class="handle" aria-expanded={!isFolded} onClick={() => setFolded(!isFolded)}>
          <span>{isFolded ? (decision?.prompt ?? "The game is over") : <span class="unseen">Fold</span>}</span>
          <Icon name="fold" />
        </button>
      )}
      {decision && <News />}
      {decision ? (
        <Deciding
          key={`${state.edition} ${decision.number} ${decision.ask}`}
          decision={decision}
          hasForm={state.form}
        />
      ) : end ? (
        <Ending end={end} {...props} />
      ) : halted ? (
        <div class="resting">
          <h2>The game has stopped</h2>
          <p>A rule has failed, or the game cannot be saved. The host's browser shows why.</p>
        </div>
      ) : (
        <div class="resting">
          <h2 class="waiting">{state.waiting.text}</h2>
          {isBot && (
            <button type="button" class="primary" onClick={() => seat.act({ do: "hand_over", bot: "human" })}>
              Take my seat back from the bot
            </button>
          )}
        </div>
      )}
    </section>
  );
}
