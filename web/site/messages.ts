// What pages and workers say to each other on the static site.

/** Anybody at this browser is the host. */
export const KEY = "0".repeat(32);
/** Of the lock, the channel and the database. Two sites in different folders of one server keep apart. */
export const NAME = `houserule ${new URL(".", location.href).pathname}`;

export interface Request {
  type: "request";
  id: string;
  path: string;
  secret: string;
  body: string;
}

export interface Reply {
  type: "reply";
  id: string;
  status: number;
  text: string;
}

/** A worker's first message. Only the keeper writes files and plays games. */
export interface Start {
  type: "start";
  module: WebAssembly.Module;
  isKeeper: boolean;
}

/** A keeper listens from now on. A worker cannot go on. A tab asks whether the keeper's tab is awake, and it is. */
export interface Signal {
  type: "ready" | "crashed" | "ping" | "pong";
}

export type Message = Request | Reply | Start | Signal;
