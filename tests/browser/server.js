// Runs `houserule serve` in a folder of its own, and plays at it without a browser.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const BINARY = resolve(
  process.env.HOUSERULE ?? fileURLToPath(new URL("../../target/debug/houserule", import.meta.url)),
);

export class Server {
  folder = mkdtempSync(join(tmpdir(), "houserule-"));
  /** The host's link. */
  url = new URL("http://127.0.0.1:0");
  #args = [];
  #process;

  /** Starts a server that lasts as long as a test. */
  static async open(test, args = [], files = {}) {
    const server = new Server();
    test.after(() => server.kill().then(() => rmSync(server.folder, { recursive: true })));
    for (const [name, text] of Object.entries(files)) server.write(name, text);
    server.#args = args;
    await server.start();
    return server;
  }

  /** Uses the same port as last time. */
  async start() {
    const args = ["serve", ...this.#args, "--games", "games", "--port", this.url.port, "--json"];
    const child = spawn(BINARY, args, {
      cwd: this.folder,
      stdio: ["ignore", "pipe", "inherit"],
      env: { ...process.env, XDG_DATA_HOME: this.folder },
    });
    this.#process = child;
    for await (const line of createInterface(child.stdout)) return void (this.url = new URL(JSON.parse(line).url));
    assert.fail("the server did not start");
  }

  async kill() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }

  write(name, text) {
    writeFileSync(join(this.folder, name), text);
  }

  get key() {
    return this.url.hash.slice(1);
  }

  post(path, secret, body = {}) {
    const headers = { "Content-Type": "application/json", Authorization: `Bearer ${secret}` };
    return fetch(new URL(`/api/${path}`, this.url), { method: "POST", headers, body: JSON.stringify(body) });
  }

  /** Starts a game, and gives its people's seats. */
  async launch(order) {
    const response = await this.post("launch", this.key, { seed: 1, ...order });
    assert.ok(response.ok, await response.clone().text());
    const game = await response.json();
    return game.seats.flatMap(({ token }) => (token ? [new Seat(this, token)] : []));
  }
}

export class Seat {
  /** Every reply that it has had. */
  traffic = [];
  state;

  constructor(server, token) {
    this.server = server;
    this.token = token;
    this.link = `${server.url.origin}/play.html#${token}`;
  }

  async ask(path, body = {}) {
    const response = await this.server.post(`seat/${path}`, this.token, body);
    const text = await response.text();
    this.traffic.push(text);
    return { status: response.status, text };
  }

  async refresh(path = "state", body = {}) {
    const log = this.state?.log;
    const { status, text } = await this.ask(path, {
      edition: this.state?.edition,
      heard: log && log.from + log.lines.length,
      ...body,
    });
    assert.equal(status, 200, text);
    return (this.state = JSON.parse(text));
  }

  choose(id) {
    return this.refresh("act", { do: "choose", id, number: this.state?.decision?.number });
  }
}

/** Waits for one of the seats to be asked something. None once the game is over. */
export async function nextToDecide(seats) {
  for (;;) {
    const states = await Promise.all(seats.map((seat) => seat.refresh()));
    assert.ok(!states.some((state) => state.halted), "a rule has failed");
    if (states[0].end) return undefined;
    const seat = seats.find((each) => each.state?.decision);
    if (seat) return seat;
    await new Promise((wake) => setTimeout(wake, 10));
  }
}

/** A plain way to play: take the suggestion, else pass if that is an action, else the first option. */
export function plainAnswer(state) {
  const ids = state?.decision?.options.filter((option) => !option.aside).map((option) => option.id) ?? [];
  const isShort = state?.view?.panels.some(
    (panel) =>
      panel.owner === state.seat &&
      panel.marks.some((mark) => /Tactic|Command/.test(mark.label ?? "") && mark.count === 0),
  );
  return (
    state?.suggestion ??
    [...(isShort ? [] : ["tactical"]), "pass", "decline", "no"].find((id) => ids.includes(id)) ??
    ids[0]
  );
}

/** Plays seats plainly until one is asked a certain question, and gives that seat. */
export async function playUntil(seats, prompt) {
  for (let seat; (seat = await nextToDecide(seats)); await seat.choose(plainAnswer(seat.state)))
    if (prompt.test(seat.state.decision.prompt)) return seat;
  assert.fail(`nobody was asked ${prompt}`);
}

export const mod = (id, ruleset, rules) => `[mod]\nid = "${id}"\nfor = "${ruleset}"\n\n${rules}\n`;

/** Starts a game under a mod of these rules, and gives its people's seats. */
export async function launchWith(test, rules, order) {
  const files = { "mine.toml": mod("mine", order.ruleset, rules) };
  const server = await Server.open(test, [order.ruleset, "--mod", "./mine.toml"], files);
  return server.launch({ ...order, mods: ["./mine.toml", ...(order.mods ?? [])] });
}
