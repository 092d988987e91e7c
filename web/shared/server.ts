// The engine, where it is `houserule serve`. The static site has web/site/connection.ts in place of this.

import { type Connection, Refusal } from "./transport";

export const connection: Connection = {
  siteKey: null,
  unreachable: "The server cannot be reached. Is `houserule serve` running?",

  /** A secret travels in a header, never in a URL that a proxy would log. */
  async call(path, secret, body, signal) {
    const response = await fetch(`api/${path}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", Authorization: `Bearer ${encodeURIComponent(secret)}` },
      body: JSON.stringify(body),
      signal,
    });
    if (!response.ok) throw new Refusal(await response.text(), response.status);
    return response.json();
  },

  /** The server ends what runs away by itself, and nothing waits behind it. */
  stopWork() {},
};
