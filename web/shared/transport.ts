// The one way in which a page reaches the engine. A page cannot tell a server from a worker.

export interface Connection {
  /** On the static site, where whoever is at the browser is the host, the host's key. */
  siteKey: string | null;
  /** What to say when a request gets no answer. */
  unreachable: string;
  /** Ends the workshop's checks and measurements, so that nothing waits behind them. */
  stopWork(): void;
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
