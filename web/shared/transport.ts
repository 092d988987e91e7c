// The one way in which a page reaches the engine. A page cannot tell a server from a worker.

export interface Transport {
  /**
   * Sends a request and gives its reply. Rejects with a `Refusal` if the engine says no.
   * @param secret The host's key or a seat's token.
   * @param signal Gives up a request that is waiting for news.
   */
  call(path: string, secret: string, body: object, signal?: AbortSignal): Promise<unknown>;
}

/** The engine understood a request, and said no. */
export class Refusal extends Error {
  /** @param status As in HTTP: from 500 up, trying again may help. */
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** Talks to `houserule serve`. A secret travels in a header, never in a URL that a proxy would log. */
export const http: Transport = {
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
};
