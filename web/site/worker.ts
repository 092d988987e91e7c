// Runs the engine, and does for it what the server does: carries requests, holds those that wait for news, and lets
// games go on by themselves. Nothing is answered before it is stored.

import start, { Engine, Files } from "engine-wasm";
import { KEY, type Message, NAME, type Request, type Start } from "./messages";
import { Stored } from "./stored";

/** A game's bots have the worker for about this long at a time. */
const SLICE = 60;
const PATIENCE = 25_000;
const SWEEP_EVERY = 30_000;
const REMEMBERED = 500;

let queue: Promise<unknown> = Promise.resolve();
let serve: (request: Request) => Promise<void>;

/** One thing at a time. An engine that has crashed cannot be trusted, so its page starts another. */
function inTurn(work: () => Promise<unknown>) {
  queue = queue.then(work).catch((error) => {
    console.error(error);
    postMessage({ type: "crashed" } satisfies Message);
    return new Promise(() => {});
  });
}

function call(engine: Engine, { id, path, secret, body }: Request, isRepeat: boolean) {
  const answer = engine.call(path, secret, body, isRepeat, Date.now());
  const reply = { type: "reply", id, status: answer.status, text: answer.text, isOld: answer.is_old } as const;
  answer.free();
  return reply;
}

function runKeeper(engine: Engine, stored: Stored) {
  const channel = new BroadcastChannel(NAME);
  const [held, timers, seen] = [new Map<Request, number>(), new Map<string, number>(), new Set<string>()];

  async function answer(request: Request) {
    const refuse = (text: string) =>
      channel.postMessage({ type: "reply", id: request.id, status: 500, text } satisfies Message);
    let reply;
    try {
      reply = call(engine, request, held.has(request));
    } catch (error) {
      refuse("The engine had to start again.");
      throw error;
    }
    const until = held.get(request) ?? Date.now() + PATIENCE;
    if (reply.isOld && Date.now() < until) return void held.set(request, until);
    held.delete(request);
    await stored.save(["desk/save", "desk/import"].includes(request.path)).then(
      () => channel.postMessage(reply satisfies Message),
      () => refuse("This browser has no room to keep that. Free some, or remove old games."),
    );
  }

  async function tellNews() {
    for (const request of [...held.keys()]) await answer(request);
    for (const game of engine.woken()) schedule(game, 0);
  }

  function schedule(game: string, time: number) {
    clearTimeout(timers.get(game));
    timers.set(
      game,
      setTimeout(() => inTurn(() => work(game)), Math.min(Math.max(time - Date.now(), 0), 2 ** 30)),
    );
  }

  async function work(game: string) {
    const end = Date.now() + SLICE;
    let next;
    do next = engine.work(game, Date.now());
    while (next !== undefined && next <= Date.now() && Date.now() < end);
    if (next !== undefined) schedule(game, next);
    await stored.save().catch(() => {});
    await tellNews();
  }

  channel.onmessage = ({ data }: MessageEvent<Message>) => {
    // A page sends its requests again when it hears that a keeper is ready.
    if (data.type !== "request" || seen.has(data.id)) return;
    seen.add(data.id);
    if (seen.size > REMEMBERED) seen.delete([...seen][0]);
    inTurn(async () => {
      await answer(data);
      for (const game of engine.woken()) schedule(game, 0);
    });
  };
  setInterval(() => inTurn(async () => (engine.sweep(Date.now()), tellNews())), SWEEP_EVERY);
  channel.postMessage({ type: "ready" } satisfies Message);
}

async function begin({ module, isKeeper }: Start) {
  await start({ module_or_path: module });
  const files = new Files();
  const stored = new Stored(files);
  await stored.load(isKeeper);
  const engine = new Engine(files, KEY);
  if (isKeeper) return runKeeper(engine, stored);
  serve = async (request) => {
    await stored.load(false);
    postMessage(call(engine, request, false) satisfies Message);
  };
}

onmessage = ({ data }: MessageEvent<Start | Request>) =>
  inTurn(() => (data.type === "start" ? begin(data) : serve(data)));
