// A seat's own settings: its name, being called back, and handing it to a bot.

import { useState } from "preact/hooks";
import { Dialog } from "../shared/Dialog";
import { Player } from "../shared/Icons";
import { playerName } from "../shared/seats";
import { canNotify } from "./attention";
import { useTable } from "./context";

export function SeatDialog() {
  const { seat, state, about, open } = useTable();
  const own = state.seats[state.seat - 1];
  const [name, setName] = useState(own.name ?? "");
  const [permission, setPermission] = useState(canNotify ? Notification.permission : undefined);
  const rename = (event: Event) => (event.preventDefault(), open(), seat.act({ do: "name", name }));
  return (
    <Dialog id="seat" title={<Player seat={state.seat} />} onClose={() => open()}>
      <h3>Your name</h3>
      <form class="inline" onSubmit={rename}>
        <input aria-label="Your name" value={name} onInput={(event) => setName(event.currentTarget.value)} />
        <button>Save</button>
      </form>
      <h3>When you are needed</h3>
      {permission === "default" ? (
        <button type="button" id="notify" onClick={() => Notification.requestPermission().then(setPermission)}>
          Notify me while this page is open
        </button>
      ) : (
        <p>
          {permission === "granted"
            ? "This browser notifies you, while the page is open and you are looking elsewhere."
            : "The tab's title says so. This browser allows this page no notifications."}
        </p>
      )}
      <h3>If you must leave</h3>
      <p>A bot can play for you. You can take the seat back here at any time.</p>
      <div class="choices">
        {["human", ...about.bots].map((bot) => (
          <button type="button" aria-pressed={bot === own.player} onClick={() => seat.act({ do: "hand_over", bot })}>
            {bot === "human" ? "I play" : playerName(bot)}
          </button>
        ))}
      </div>
      <p>
        <small>This page's address is your seat. Keep it to come back, and show it to nobody.</small>
      </p>
    </Dialog>
  );
}
