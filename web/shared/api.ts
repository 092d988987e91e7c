// Requests to the engine, and the host's key.

import { connection } from "#engine";
import { Refusal } from "./transport";

export { Refusal };

const HOST_KEY = "houserule.key";

/** Whether this is the static site, which is for one browser. */
export const isSite = connection.siteKey !== null;

export const stopWork = connection.stopWork;

export function call<Reply>(path: string, secret: string, body: object = {}, signal?: AbortSignal) {
  return connection.call(path, secret, body, signal) as Promise<Reply>;
}

export function explain(error: unknown) {
  return error instanceof Refusal ? error.message : connection.unreachable;
}

/** The host's key, if this browser has opened the host's link. */
export function hostKey() {
  return connection.siteKey ?? localStorage.getItem(HOST_KEY) ?? "";
}

export function keepHostKey(key: string) {
  localStorage.setItem(HOST_KEY, key);
}

export function pause(milliseconds: number) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
