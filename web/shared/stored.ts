// What a browser remembers between visits.

import { useState } from "preact/hooks";

export function recall<T>(name: string, otherwise: T): T {
  try {
    return JSON.parse(localStorage.getItem(`houserule.${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember<T>(name: string, value: T) {
  localStorage.setItem(`houserule.${name}`, JSON.stringify(value));
  return value;
}

export function useStored<T>(name: string, otherwise: T) {
  const [value, set] = useState(() => recall(name, otherwise));
  return [value, (next: T) => set(remember(name, next))] as const;
}

/** Text that no other request, page or browser has. `randomUUID` is missing where a page is not served securely. */
export function freshId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}
