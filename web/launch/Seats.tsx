// Who plays each seat, and as what.

import { Player } from "../shared/Icons";
import { Problems } from "../shared/Problems";
import type { LaunchForm, Problem } from "../shared/protocol";
import { playerName } from "../shared/seats";
import { type SeatSetup, type Setup, seated } from "./setup";

type Props = {
  form: LaunchForm;
  setup: Setup;
  players: string[];
  problems: Problem[];
  change: (part: Partial<Setup>) => void;
};

const PACES = [
  ["live", "In one sitting", "A chance to play a card lasts a few seconds, unless somebody stops the clock."],
  ["slow", "Over days", "A chance to play a card lasts until everybody has passed."],
] as const;

export const capitalised = (id: string) => id.charAt(0).toUpperCase() + id.slice(1).replaceAll("_", " ");

export function Seats({ form, setup: { seats, pace }, players, problems, change }: Props) {
  const counts = form.seats.map((_, index) => index + 1).filter((count) => count >= form.least);
  const lists = form.settings.filter((setting) => setting.per_seat);
  const row = (seat: SeatSetup, index: number) => {
    const edit = (part: Partial<SeatSetup>) => change({ seats: seats.with(index, { ...seat, ...part }) });
    const colour = capitalised(form.seats[index] ?? "");
    const isTaken = (list: string, id: string) => seats.some((other) => other !== seat && other.picks[list] === id);
    return (
      <li class="seat">
        <Player seat={index + 1} name={colour} />
        <select
          id={`seat-${index + 1}`}
          aria-label={`Who plays ${colour}`}
          value={seat.player}
          onChange={(event) => edit({ player: event.currentTarget.value })}
        >
          {players.map((player) => (
            <option value={player}>{playerName(player)}</option>
          ))}
        </select>
        <input
          id={`name-${index + 1}`}
          aria-label={`The name of ${colour}`}
          placeholder="Name"
          disabled={seat.player !== "human"}
          value={seat.player === "human" ? seat.name : ""}
          onInput={(event) => edit({ name: event.currentTarget.value })}
        />
        {lists.map(({ id, name, choices }) => (
          <select
            id={`${id}-${index + 1}`}
            class="pick"
            aria-label={`${name}: ${colour}`}
            value={seat.picks[id] ?? ""}
            onChange={(event) => edit({ picks: { ...seat.picks, [id]: event.currentTarget.value } })}
          >
            <option value="">{name}: any</option>
            {choices.map((choice) => (
              <option value={choice.id} disabled={isTaken(id, choice.id)}>
                {choice.name}
              </option>
            ))}
          </select>
        ))}
      </li>
    );
  };
  return (
    <section id="seats">
      <div class="heading">
        <h3>Players</h3>
        <div id="players" class="segments" role="group" aria-label="How many players" data-repeats>
          {counts.map((count) => (
            <button
              type="button"
              aria-pressed={count === seats.length}
              onClick={() => change({ seats: seated(seats, count) })}
            >
              {count}
            </button>
          ))}
        </div>
      </div>
      <ul>{seats.map(row)}</ul>
      {seats.filter(({ player }) => player === "human").length > 1 && (
        <div class="cards">
          {PACES.map(([id, name, doc]) => (
            <label class="card">
              <input type="radio" name="pace" value={id} checked={id === pace} onChange={() => change({ pace: id })} />
              <span>
                <b>{name}</b>
                <small>{doc}</small>
              </span>
            </label>
          ))}
        </div>
      )}
      {seats.every(({ player }) => player !== "human") && <small>Only bots play, and you can watch them.</small>}
      <Problems problems={problems.filter(({ setting }) => lists.some(({ id }) => id === setting))} />
    </section>
  );
}
