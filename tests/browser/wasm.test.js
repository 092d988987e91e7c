// The engine in WebAssembly plays the same games as the native one.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { launchChromium, visit } from "./browser.js";
import { BINARY, Server } from "./server.js";
import { serveSite } from "./site.js";

const browser = await launchChromium();
after(() => browser.close());

const GAMES = [
  { ruleset: "ti4", mods: ["pok", "omega"], seats: ["greedy", "random", "greedy"], seed: 5 },
  { ruleset: "ti3", mods: ["leaders"], seats: ["random", "greedy", "random"], seed: 2 ** 40 + 1 },
  { ruleset: "pig", mods: [], seats: ["search", "greedy"], seed: 7 },
];

/** Runs in the page. Has the site's engine play a game to its end, and gives its save. */
async function played(game) {
  const name = `houserule ${new URL(".", location.href).pathname}`;
  const channel = new BroadcastChannel(name);
  const call = (path, secret, body) =>
    new Promise((resolve, reject) => {
      const id = crypto.randomUUID();
      channel.onmessage = ({ data }) =>
        data.id === id && (data.status === 200 ? resolve(JSON.parse(data.text)) : reject(data.text));
      channel.postMessage({ type: "request", id, path, secret, body: JSON.stringify(body) });
    });
  const { id, spectator } = await call("launch", "0".repeat(32), game);
  await call("game", "0".repeat(32), { game: id, do: "hurry" });
  for (let state = {}; !state.end;) {
    await new Promise((wake) => setTimeout(wake, 300));
    state = await call("seat/state", spectator, {});
    if (state.halted) throw new Error(JSON.stringify(state.halted));
  }
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const files = (await done(indexedDB.open(name))).transaction("files").objectStore("files");
  return [...(await done(files.get(`games/${id}.save`)))];
}

test("bots' games end in the same state in WebAssembly as natively", { timeout: 240_000 }, async (t) => {
  const [site, server] = [await serveSite(), await Server.open(t)];
  t.after(site.close);
  const page = await visit(browser, t, site.url);
  await page.getByText("A new game").first().waitFor();
  const run = (...args) => execFileSync(BINARY, args, { cwd: server.folder, encoding: "utf8", maxBuffer: 1 << 28 });
  const ending = (save) => {
    const { digest, decisions, finished } = JSON.parse(run("replay", save, "--json"));
    assert.ok(finished && decisions > 10);
    return { digest, decisions };
  };
  for (const game of GAMES) {
    const [native, wasm] = ["native", "wasm"].map((name) => `${game.ruleset}-${name}.save`);
    const rules = [game.ruleset, ...game.mods.flatMap((id) => ["--mod", id]), "--players", String(game.seats.length)];
    run("play", ...rules, "--seats", game.seats.join(), "--seed", String(game.seed), "--save", native);
    server.write(wasm, Buffer.from(await page.evaluate(played, game)));
    assert.deepEqual(ending(wasm), ending(native));
  }
});
