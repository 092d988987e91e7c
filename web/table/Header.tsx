// The top of the page: the game, how far it has come, what it waits for, and the seat's tools.

import { hostKey } from "../shared/api";
import { Emblem, Icon } from "../shared/Icons";
import type { State } from "../shared/protocol";
import { seatName } from "../shared/seats";
import { BackButton } from "./Back";
import { Help } from "./Help";
import { Library } from "./Library";
import { SeatDialog } from "./SeatDialog";
import { useTable } from "./context";
import { useKeys } from "./keys";

/** What the game waits for, said to the reader if it waits for nobody else. */
function addressed({ seat, seats, waiting: { text } }: State) {
  if (seat === 0) return text;
  const { name } = seats[seat - 1];
  const start = `Waiting for ${name ? `${name} (${seatName(seat)})` : seatName(seat)} to `;
  return text.startsWith(start) ? `Up to you: ${text.slice(start.length)}` : text;
}

export function Header({ stage }: { stage: string }) {
  const { state, about, open } = useTable();
  const logo = <img src="icon.svg" alt="" />;
  useKeys({ l: () => open(<Library />) });
  return (
    <header class="top">
      {hostKey() ? (
        <a href="index.html" title="All your games" aria-label="All your games">
          {logo}
        </a>
      ) : (
        logo
      )}
      <h1 id="game" title={[about.name, ...about.mods].join(" + ")}>
        {state.title || about.name}
      </h1>
      <p class="status" role="status">
        {stage && <b id="stage">{stage}</b>}
        <span id="waiting">
          {state.waiting.seats.map((seat) => (
            <Emblem seat={seat} />
          ))}
          <span title={state.waiting.text}>{addressed(state)}</span>
        </span>
      </p>
      <div class="tools">
        {state.seat > 0 && <BackButton />}
        <button type="button" class="tool" id="open-library" aria-label="Look up" onClick={() => open(<Library />)}>
          <Icon name="book" />
          <span>Look up</span>
        </button>
        <button type="button" class="tool" id="open-help" aria-label="Help" onClick={() => open(<Help />)}>
          <Icon name="help" />
        </button>
        {state.seat > 0 ? (
          <button type="button" class="tool" id="you" aria-label="Your seat" onClick={() => open(<SeatDialog />)}>
            <Emblem seat={state.seat} />
            <span>{state.seats[state.seat - 1].name ?? seatName(state.seat)}</span>
          </button>
        ) : (
          <span id="you">Watching</span>
        )}
      </div>
    </header>
  );
}
