// Calls a player back who is needed, or spoken to, and is looking elsewhere.

import { useEffect, useRef } from "preact/hooks";
import type { About, State } from "../shared/protocol";
import { seatName } from "../shared/seats";
import type { Seat } from "./seat";

export const canNotify = "Notification" in window && isSecureContext;

/** In a wait for reactions, a seat that can only pass is not disturbed while the clock passes for it. */
export function isNeeded({ decision, waiting }: State) {
  return (
    decision !== null && (waiting.clock === null || decision.options.some((it) => it.kind !== "pass" && !it.aside))
  );
}

export function useAttention(seat: Seat, state: State, about: About) {
  const [game, isWanted] = [state.title || about.name, isNeeded(state)];
  const isAsked = state.proposal?.awaited.includes(state.seat) ?? false;
  const heard = useRef(seat.chat.length);
  useEffect(() => {
    const who = state.seat > 0 && seatName(state.seat);
    document.title = [(isWanted || isAsked) && "● Your move", who, game].filter(Boolean).join(" · ");
    return isWanted || isAsked ? notify(game, isAsked ? state.proposal?.text : state.decision?.prompt) : undefined;
  }, [isWanted, isAsked, game, state.decision?.number]);
  useEffect(() => {
    const message = seat.chat.slice(heard.current).findLast(({ to }) => to === state.seat);
    heard.current = seat.chat.length;
    return message && notify(game, `${seatName(message.seat)}: ${message.text}`);
  }, [seat.chat.length]);
}

/** Gives what takes the notification away again. */
function notify(title: string, body = "") {
  if (!canNotify || Notification.permission !== "granted" || document.hasFocus()) return undefined;
  try {
    const notification = new Notification(title, { body, icon: "icon.svg", tag: location.hash });
    notification.onclick = () => window.focus();
    return () => notification.close();
  } catch {
    // Phones show notifications only for installed pages.
    return undefined;
  }
}
