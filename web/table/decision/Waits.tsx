// Waiting for reactions: the shared clock, answers given ahead of time, and standing orders.

import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../../shared/Dialog";
import { Icon, Player } from "../../shared/Icons";
import type { Clock, Named, OrderKind } from "../../shared/protocol";
import { useTable } from "../context";
import { useKeys } from "../keys";
import { endOf } from "../missed";

/** The clock that ends a wait, or who has stopped it. */
export function Timing() {
  const { seat, state } = useTable();
  const { clock, held_by: holders } = state.waiting;
  const hold = clock !== null && state.decision !== null && (() => seat.act({ do: "hold" }));
  useKeys({ s: hold });
  if (clock === null && holders.length === 0) return null;
  return (
    <div id="clock">
      {clock ? (
        <Countdown key={clock.until} clock={clock} />
      ) : (
        <small>Clock stopped by {holders.flatMap((holder) => [<Player seat={holder} />, " "])}</small>
      )}
      {hold && (
        <button type="button" class="quiet" id="hold" onClick={hold}>
          Stop the clock
        </button>
      )}
    </div>
  );
}

function Countdown({ clock }: { clock: Clock }) {
  const [end] = useState(() => endOf(clock));
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 100);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(end - now, 0);
  return (
    <>
      <progress max={clock.length} value={left} aria-label="Time left" />
      <b>{Math.ceil(left / 1000)}</b>
    </>
  );
}

/** What the seat has arranged ahead of time. It stays in sight for as long as it holds. */
export function Arrangements() {
  const { seat, state, open } = useTable();
  const { orders, prepared, cards, all_moments: all, moments } = state.waiting;
  const isOpen = ({ id }: Named) => all.some((each) => each.id === id) && !orders.some(({ about }) => about === id);
  const skippable = state.decision?.reaction && moments.length === 1 && isOpen(moments[0]);
  const canOrder = cards.length + all.length > 0 && (state.decision?.reaction ?? true);
  if (state.seat === 0 || state.end || (orders.length + prepared.length === 0 && !canOrder)) return null;
  return (
    <div id="orders">
      {prepared.length > 0 && (
        <p>
          <span>Ready for your turn: {prepared.join(", ")}</span>
          <button type="button" class="link" id="withdraw" onClick={() => seat.act({ do: "withdraw" })}>
            Withdraw
          </button>
        </p>
      )}
      {orders.map(({ about, text, lapsed }) => (
        <p key={about} class={lapsed ? "lapsed" : "order"}>
          <span>{lapsed ? `${text}: ${lapsed}` : text}</span>
          <button
            type="button"
            class="bare"
            aria-label={`Cancel: ${text}`}
            onClick={() => seat.act({ do: "cancel_order", about })}
          >
            <Icon name="close" />
          </button>
        </p>
      ))}
      <p>
        {skippable && (
          <button
            type="button"
            class="link"
            id="skip-moment"
            onClick={() => seat.act({ do: "order", kind: "skip_moment", about: moments[0].id })}
          >
            Always skip this moment
          </button>
        )}
        <button type="button" class="link" id="open-orders" onClick={() => open(<OrdersDialog />)}>
          Standing orders…
        </button>
      </p>
    </div>
  );
}

function OrdersDialog() {
  const { seat, state, open } = useTable();
  const { orders, cards, all_moments: moments, pace } = state.waiting;
  const row = ({ id: about, label }: Named, usual: string, kinds: [OrderKind, string][]) => {
    const given = orders.find((order) => order.about === about && !order.lapsed)?.kind;
    return (
      <li key={about} data-order={about}>
        <span>{label}</span>
        <span class="choices" data-repeats>
          <button type="button" aria-pressed={!given} onClick={() => given && seat.act({ do: "cancel_order", about })}>
            {usual}
          </button>
          {kinds.map(([kind, words]) => (
            <button type="button" aria-pressed={kind === given} onClick={() => seat.act({ do: "order", kind, about })}>
              {words}
            </button>
          ))}
        </span>
      </li>
    );
  };
  const forCards: [OrderKind, string][] = [
    ["skip_card", "Never"],
    ["play_card", "Next chance"],
  ];
  const forMoments: [OrderKind, string][] = [["skip_moment", "Skip"]];
  if (pace === "live") forMoments.push(["stop_at_moment", "Stop for me"]);
  return (
    <Dialog id="standing" title="Standing orders" onClose={() => open()}>
      <p>An order answers for you when you could react. It never answers any other question.</p>
      {cards.length > 0 && <h3>Your cards and abilities</h3>}
      <ul>{cards.map((card) => row(card, "Ask me", forCards))}</ul>
      {moments.length > 0 && <h3>Moments at which a card could be played</h3>}
      <ul>{moments.map((moment) => row(moment, "Ask me", forMoments))}</ul>
    </Dialog>
  );
}
