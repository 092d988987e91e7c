// The engine of the static site, as a page sees it.
//
// One tab at a time holds a lock and runs the keeper: the worker that has the games and the files, and answers every
// tab. When that tab closes, the next takes over. Each workshop also has a worker of its own, which it can stop.

import { decompress } from "fzstd";
import { type Connection, Refusal } from "../shared/transport";
import { KEY, type Message, NAME, type Reply, type Request } from "./messages";

/** A phone puts hidden tabs to sleep. One that is silent for this long loses the lock. */
const ASLEEP_AFTER = 3000;
const MOST_STARTS = 3;
const CRASHED = "The engine had to start again. If that goes on, a rule may be nested too deeply.";

const channel = new BroadcastChannel(NAME);
const waiting = new Map<string, { request: Request; end: (reply: Reply | Error) => void }>();
let module: Promise<WebAssembly.Module> | undefined;
let own: Promise<Worker> | undefined;
let isKeeping = false;
let stealing = 0;
let failedStarts = 0;

const isOwn = (request: Request) => request.path.startsWith("workshop/");

function endAll(which: (request: Request) => boolean, error: Error) {
  for (const { request, end } of waiting.values()) if (which(request)) end(error);
}

/** The file is compressed under a name that no server knows, so that every server sends it small and as it is. */
async function compiled() {
  const response = await fetch("engine.bin");
  if (!response.ok) throw new Error("engine.bin is missing");
  return WebAssembly.compile(decompress(new Uint8Array(await response.arrayBuffer())).slice());
}

async function startWorker(isKeeper: boolean, onMessage: (message: Message) => void) {
  const worker = new Worker("worker.js", { type: "module" });
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = () => endAll(() => true, new Error("the worker failed"));
  module ??= compiled();
  const start = await module.catch((error) => {
    module = undefined;
    worker.terminate();
    endAll(() => true, error);
    throw error;
  });
  worker.postMessage({ type: "start", module: start, isKeeper } satisfies Message);
  return worker;
}

function hear(message: Message) {
  if (message.type === "reply") waiting.get(message.id)?.end(message);
  else if (message.type === "ping" && isKeeping) channel.postMessage({ type: "pong" } satisfies Message);
  else if (message.type === "pong") clearTimeout(stealing);
  else if (message.type === "ready") {
    failedStarts = 0;
    for (const { request } of waiting.values()) if (!isOwn(request)) channel.postMessage(request);
  }
}

/** Waits for the lock, and runs the keeper until that crashes or the lock is taken. Then waits again. */
async function keep(options: LockOptions) {
  let worker: Worker | undefined;
  let hadLock = false;
  const run = async () => {
    isKeeping = hadLock = true;
    clearTimeout(stealing);
    failedStarts++;
    await new Promise((crashed, failed) => startWorker(true, crashed).then((it) => (worker = it), failed));
  };
  await navigator.locks.request(NAME, options, run).catch(() => {});
  worker?.terminate();
  if (hadLock) isKeeping = false;
  if (failedStarts >= MOST_STARTS) endAll(() => true, new Error("the keeper does not start"));
  else if (!options.steal) setTimeout(() => keep({}), 500);
}

function wakeKeeper() {
  clearTimeout(stealing);
  if (isKeeping || document.hidden) return;
  stealing = setTimeout(() => keep({ steal: true }), ASLEEP_AFTER);
  channel.postMessage({ type: "ping" } satisfies Message);
}

function stopWork(why = "Stopped.") {
  void own?.then((worker) => worker.terminate());
  own = undefined;
  endAll(isOwn, new Refusal(why, 499));
}

channel.onmessage = ({ data }) => hear(data);
// Locks exist only on https and at this machine's own address.
if (isSecureContext) {
  void keep({});
  document.addEventListener("visibilitychange", wakeKeeper);
  wakeKeeper();
}

export const connection: Connection = {
  siteKey: KEY,
  unreachable: "The engine could not be loaded. Check your connection, and reload the page.",
  stopWork: () => stopWork(),

  call: (path, secret, body, signal) =>
    new Promise((resolve, reject) => {
      if (!isSecureContext) throw new Refusal("This site works only at an address that starts with https.", 403);
      if (failedStarts >= MOST_STARTS && !isKeeping) throw new Error("the keeper does not start");
      const request: Request = { type: "request", id: crypto.randomUUID(), path, secret, body: JSON.stringify(body) };
      const abort = () => end(signal?.reason);
      const end = (reply: Reply | Error) => {
        waiting.delete(request.id);
        signal?.removeEventListener("abort", abort);
        if (reply instanceof Error) reject(reply);
        else if (reply.status === 200) resolve(JSON.parse(reply.text));
        else reject(new Refusal(reply.text, reply.status));
      };
      signal?.throwIfAborted();
      signal?.addEventListener("abort", abort);
      waiting.set(request.id, { request, end });
      // Otherwise a browser may clear a site's files by itself.
      if (path === "desk/import" || path === "launch") void navigator.storage.persist();
      if (!isOwn(request)) return channel.postMessage(request);
      own ??= startWorker(false, (message) => (message.type === "crashed" ? stopWork(CRASHED) : hear(message)));
      own.then(
        (worker) => worker.postMessage(request),
        () => (own = undefined),
      );
    }),
};
