// The host's list of games.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { call, hostKey, isSite } from "../shared/api";
import type { Listing } from "../shared/protocol";
import { coloursOf } from "../shared/seats";
import { CopyButton, IS_LOCAL, Managing, linkTo } from "./Managing";
import { capitalised } from "./Seats";

type Props = { games: Listing[]; players: string[]; started: string; onChange: (games: Listing[]) => void };

/** How often the list is brought up to date, and how many games are shown unasked. */
const GLANCE = 5000;
const FIRST = 6;

export function Games({ games, players, started, onChange }: Props) {
  const [managing, manage] = useState("");
  const [most, setMost] = useState(FIRST);
  useEffect(() => {
    const look = () => document.hidden || call<Listing[]>("games", hostKey()).then(onChange, () => {});
    const timer = setInterval(look, GLANCE);
    return () => clearInterval(timer);
  }, []);
  useLayoutEffect(() => {
    if (!started) return;
    document.querySelector<HTMLElement>(".game.new a")?.focus();
    scrollTo(0, 0);
  }, [started]);
  const managed = games.find(({ id }) => id === managing);
  if (games.length === 0) return null;
  return (
    <section id="games">
      <h2>Your games</h2>
      <div class="list">
        {games.slice(0, most).map((game) => (
          <Game key={game.id} game={game} isNew={game.id === started} manage={() => manage(game.id)} />
        ))}
      </div>
      {games.length > most && (
        <button type="button" class="link" onClick={() => setMost(Infinity)}>
          Show {games.length - most} older
        </button>
      )}
      {managed && <Managing game={managed} players={players} onChange={onChange} onClose={() => manage("")} />}
    </section>
  );
}

function Game({ game, isNew, manage }: { game: Listing; isNew: boolean; manage: () => void }) {
  const { id, title, rules, created, stage, waiting, result, problem, seats, spectator } = game;
  const date = new Date(created * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const [colours, people] = [coloursOf(seats.map((seat) => seat.id)), seats.filter(({ token }) => token).length];
  return (
    <article class={isNew ? "game new" : "game"} data-game={id}>
      <div class="heading">
        <h3>{title || rules}</h3>
        <button type="button" class="link manage" onClick={manage}>
          Manage
        </button>
      </div>
      <small>{[title && title !== rules && rules, `${seats.length} players`, date].filter(Boolean).join(" · ")}</small>
      <p class={problem ? "broken" : result ? "result" : undefined}>
        {problem?.split("\n")[0] ?? result ?? [stage, waiting].filter(Boolean).join(" · ")}
      </p>
      <ul>
        {seats.map(
          ({ id, name, token }, index) =>
            token && (
              <li style={{ "--seat": colours[index] }}>
                <a
                  class={people === 1 ? "primary" : undefined}
                  href={linkTo(token)}
                  target={people > 1 ? "_blank" : undefined}
                >
                  Play as {name === id ? capitalised(name) : name}
                </a>
                {people > 1 && !isSite && <CopyButton token={token} />}
              </li>
            ),
        )}
        <li>
          <a class={people === 0 ? "primary" : undefined} href={linkTo(spectator)}>
            Watch
          </a>
        </li>
      </ul>
      {isNew && people > 1 && !isSite && (
        <small>
          Send each person their own link.{" "}
          {IS_LOCAL && "These work only on this machine. To invite others, run houserule serve --listen 0.0.0.0."}
        </small>
      )}
      {game.webhook_problem && <small class="broken">{game.webhook_problem}</small>}
    </article>
  );
}
