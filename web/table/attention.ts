// Calls a player back who is needed, or spoken to, and is looking elsewhere.

import { useEffect, useRef } from "preact/hooks";
import type { About, State } from "../shared/protocol";
import { seatName } from "../shared/seats";
import type { Seat } from "./seat";

export const canNotify = "Notification" in window && isSecureContext;

export function useAttention(seat: Seat, state: State, about: About) {
  const [game, isNeeded] = [state.title || about.name, state.decision !== null];
  const isAsked = state.proposal?.awaited.includes(state.seat) ?? false;
  const heard = useRef(seat.chat.length);
  useEffect(() => {
    const who = state.seat > 0 && seatName(state.seat);
    document.title = [(isNeeded || isAsked) && "● Your move", who, game].filter(Boolean).join(" · ");
    return isNeeded || isAsked ? notify(game, isAsked ? state.proposal?.text : state.decision?.prompt) : undefined;
  }, [isNeeded, isAsked, game]);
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
