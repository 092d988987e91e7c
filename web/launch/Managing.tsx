// What the host can do to one game: name it, change who has its seats, set its webhook, and remove it.

import { useRef, useState } from "preact/hooks";
import { Dialog } from "../shared/Dialog";
import { explain, isSite } from "../shared/api";
import { type HostAct, manageGame } from "../shared/host";
import type { Listing, WebhookForm } from "../shared/protocol";
import { playerName } from "../shared/seats";
import { capitalised } from "./Seats";

export const IS_LOCAL = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);

export const linkTo = (token: string) => new URL(`play.html#${token}`, location.href).href;

type Props = { game: Listing; players: string[]; onChange: (games: Listing[]) => void; onClose: () => void };

export function Managing({ game, players, onChange, onClose }: Props) {
  const [title, setTitle] = useState(game.title);
  const [url, setUrl] = useState(game.webhook?.url ?? "");
  const [form, setForm] = useState<WebhookForm>(game.webhook?.form ?? "discord");
  const [isRemoving, setRemoving] = useState(false);
  const [news, setNews] = useState("");
  const manage = (act: HostAct, done = "") =>
    manageGame(game.id, game.edition, act).then(
      (games) => (onChange(games), setNews(done)),
      (error) => setNews(explain(error)),
    );
  const submits = (act: HostAct, done: string) => (event: Event) => (event.preventDefault(), manage(act, done));
  const links = (seat: number, token: string) => (
    <>
      <CopyButton token={token} />
      <button
        type="button"
        class="link"
        onClick={() => manage({ do: "new_link", seat, token }, "The old link has stopped working. Send the new one.")}
      >
        New link
      </button>
    </>
  );
  return (
    <Dialog id="managing" title={game.title || game.rules} onClose={onClose}>
      <form class="inline" onSubmit={submits({ do: "rename", title }, "The game has been renamed.")}>
        <input aria-label="The game's name" value={title} onInput={(event) => setTitle(event.currentTarget.value)} />
        <button>Rename</button>
      </form>
      <ul>
        {game.seats.map(({ id, name, player, token }, index) => (
          <li>
            <b>{name === id ? capitalised(id) : `${name} (${id})`}</b>
            {token && !isSite && links(index + 1, token)}
            <select
              aria-label={`Who plays ${id}`}
              value={player}
              onChange={(event) => manage({ do: "seat", seat: index + 1, player: event.currentTarget.value })}
            >
              {players.map((each) => (
                <option value={each}>{playerName(each)}</option>
              ))}
            </select>
          </li>
        ))}
        <li hidden={isSite}>
          <b>Spectators</b>
          {links(0, game.spectator)}
        </li>
      </ul>
      {game.seats.every(({ player }) => player !== "human") && !game.result && (
        <button type="button" onClick={() => manage({ do: "hurry" }, "The bots now play at full speed.")}>
          Let the bots play at full speed
        </button>
      )}
      <label class="heading">
        A chance to play a card lasts
        <select
          value={game.pace === "slow" ? 0 : game.clock}
          onChange={({ currentTarget: { value } }) =>
            manage(value === "0" ? { do: "pace", pace: "slow" } : { do: "pace", pace: "live", clock: Number(value) })
          }
        >
          {[...new Set([3, 6, 10, 20, game.clock])]
            .sort((a, b) => a - b)
            .map((seconds) => (
              <option value={seconds}>{seconds} seconds</option>
            ))}
          <option value={0}>until all have passed</option>
        </select>
      </label>
      <small hidden={isSite}>A webhook tells your group's channel when somebody is needed and is not looking.</small>
      <form
        class="inline"
        hidden={isSite}
        onSubmit={submits(
          { do: "webhook", webhook: url.trim() ? { url: url.trim(), form } : null },
          url.trim() ? "A first message is on its way." : "There is now no webhook.",
        )}
      >
        <select
          aria-label="Its form"
          value={form}
          onChange={(event) => setForm(event.currentTarget.value as WebhookForm)}
        >
          <option value="discord">Discord</option>
          <option value="slack">Slack</option>
        </select>
        <input
          aria-label="The webhook's address"
          placeholder="The webhook's address"
          value={url}
          onInput={(event) => setUrl(event.currentTarget.value)}
        />
        <button>Set</button>
      </form>
      <p role="status">
        {news} <span class="broken">{game.webhook_problem}</span>
      </p>
      {game.problem && <pre class="problem error">{game.problem}</pre>}
      <div class="buttons">
        {isRemoving && <span>Its links will stop working, for everyone.</span>}
        {isRemoving && (
          <button type="button" onClick={() => setRemoving(false)}>
            Keep it
          </button>
        )}
        <button
          type="button"
          id="remove"
          class="broken"
          onClick={() => (isRemoving ? manage({ do: "remove" }) : setRemoving(true))}
        >
          {isRemoving ? "Yes, remove it" : "Remove this game"}
        </button>
      </div>
    </Dialog>
  );
}

/** Over plain HTTP a browser offers no clipboard, and the selected link is the next best thing. */
export function CopyButton({ token }: { token: string }) {
  const [done, setDone] = useState<{ token: string; isCopied: boolean } | undefined>(undefined);
  const selected = useRef((field: HTMLInputElement | null) => field?.select()).current;
  const copy = async () => {
    const written = navigator.clipboard?.writeText(linkTo(token)).then(
      () => true,
      () => false,
    );
    setDone({ token, isCopied: (await written) ?? false });
  };
  if (done?.token === token && !done.isCopied)
    return <input readOnly aria-label="The link" value={linkTo(token)} ref={selected} />;
  return (
    <button type="button" class="link" onClick={copy}>
      {done?.token === token ? "Copied" : "Copy link"}
    </button>
  );
}
