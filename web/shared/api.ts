// Requests to the engine, and the host's key.

import { Refusal, type Transport, http } from "./transport";

export { Refusal };

const HOST_KEY = "houserule.key";

const transport: Transport = http;

export function call<Reply>(path: string, secret: string, body: object = {}, signal?: AbortSignal) {
  return transport.call(path, secret, body, signal) as Promise<Reply>;
}

export function explain(error: unknown) {
  return error instanceof Refusal ? error.message : "The server cannot be reached. Is `houserule serve` running?";
}

/** The host's key, if this browser has opened the host's link. */
export function hostKey() {
  return localStorage.getItem(HOST_KEY) ?? "";
}

export function keepHostKey(key: string) {
  localStorage.setItem(HOST_KEY, key);
}

export function pause(milliseconds: number) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
