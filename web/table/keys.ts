// Keys that stand for buttons. They rest while the player types, or has a dialog open.

import { useLayoutEffect } from "preact/hooks";

/** @param keys By a key's name in lower case. */
export function useKeys(keys: Record<string, (() => unknown) | undefined | false>) {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select");
      if (isTyping || document.querySelector("dialog[open]")) return;
      if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
      const act = keys[event.key.toLowerCase()];
      if (!act) return;
      event.preventDefault();
      act();
    };
    document.addEventListener("keydown", press);
    return () => document.removeEventListener("keydown", press);
  });
}
