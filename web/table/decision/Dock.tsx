// The place of the open decision. With none, it says what the game waits for, or how it ended.

import { useEffect, useState } from "preact/hooks";
import { Icon } from "../../shared/Icons";
import type { Choice, Review } from "../../shared/protocol";
import { isNeeded } from "../attention";
import { useTable } from "../context";
import { Deciding } from "./Deciding";
import { Ending } from "./Ending";
import { News } from "./News";
import { Arrangements, Timing } from "./Waits";

export function Dock(props: { review?: Review; onReview: (review?: Review) => void }) {
  const { seat, state } = useTable();
  const { decision, end, waiting, edition } = state;
  const [isFolded, setFolded] = useState(false);
  /** What the seat is putting together of its own accord, such as a deal. It outlasts other decisions. */
  const [opening, setOpening] = useState<Choice | undefined>(undefined);
  const [openedAt, setOpenedAt] = useState<number | undefined>(undefined);
  const [early, setEarly] = useState("");
  useEffect(() => setFolded(false), [decision?.number, opening]);

  const start = (option: Choice) => (setOpening(option), setOpenedAt(decision?.number));
  const host = [decision, waiting.anytime].find((each) => each?.options.some(({ id }) => id === opening?.id));
  const isComposing = opening && host && (!decision || decision.number === openedAt);
  const ahead = !decision && waiting.early?.ask === early ? waiting.early : null;
  const asked = isComposing ? null : (decision ?? ahead);
  const unasked = (waiting.anytime?.options ?? []).filter(({ id }) => !decision?.options.some((own) => own.id === id));
  const isLoud = decision?.reaction && isNeeded(state) && waiting.moments.length > 0;
  const style = [(isNeeded(state) || isComposing) && "asked", isLoud && "loud", isFolded && "folded"];
  return (
    <section
      id="decision"
      class={style.filter(Boolean).join(" ")}
      aria-label="Your decision"
      aria-busy={seat.isBusy}
      data-number={decision?.number}
    >
      {(asked || isComposing || end) && (
        <button type="button" class="handle" aria-expanded={!isFolded} onClick={() => setFolded(!isFolded)}>
          <span>
            {isFolded ? (asked?.prompt ?? opening?.label ?? "The game is over") : <span class="unseen">Fold</span>}
          </span>
          <Icon name="fold" />
        </button>
      )}
      {decision && !isComposing && <News />}
      {seat.missed && (
        <p id="missed" role="status">
          {seat.missed}
          <button type="button" class="bare" aria-label="Dismiss" onClick={() => seat.dismissMissed()}>
            <Icon name="close" />
          </button>
        </p>
      )}
      {asked && (
        <Deciding
          key={`${edition} ${asked.number} ${asked.ask}`}
          decision={asked}
          hasForm={asked === ahead || state.form}
          onOpen={start}
        />
      )}
      {opening && (
        <Deciding
          key={opening.id}
          decision={isComposing ? host : undefined}
          hasForm
          opening={{ option: opening, close: () => setOpening(undefined) }}
        />
      )}
      {end ? <Ending end={end} {...props} /> : !asked && !isComposing && <Resting />}
      <Timing />
      {!isComposing && (
        <div id="unasked">
          {!decision && waiting.early && (
            <button
              type="button"
              class="quiet"
              id="early"
              onClick={() => setEarly(ahead ? "" : (waiting.early?.ask ?? ""))}
            >
              {ahead ? "Wait for my turn instead" : `Answer early: ${waiting.early.prompt}`}
            </button>
          )}
          {unasked.map((option) => (
            <button
              type="button"
              class="link"
              data-option={option.id}
              title={option.detail}
              onClick={() => start(option)}
            >
              {option.label}
            </button>
          ))}
          <Arrangements />
        </div>
      )}
    </section>
  );
}

function Resting() {
  const { seat, state } = useTable();
  const isBot = state.seat > 0 && state.seats[state.seat - 1].player !== "human";
  return (
    <div class="resting">
      {state.halted ? (
        <>
          <h2>The game has stopped</h2>
          <p>A rule has failed, or the game cannot be saved. The host's browser shows why.</p>
        </>
      ) : (
        <h2 class="waiting">{state.waiting.text}</h2>
      )}
      {isBot && (
        <button type="button" class="primary" onClick={() => seat.act({ do: "hand_over", bot: "human" })}>
          Take my seat back from the bot
        </button>
      )}
    </div>
  );
}
