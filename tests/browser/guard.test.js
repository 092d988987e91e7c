// What the server refuses.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { request } from "node:http";
import { test } from "node:test";
import { BINARY, Server } from "./server.js";

const PIG = { ruleset: "pig", seats: ["human", "human"] };

/** The status of a request for the first page. `fetch` would not send these headers. */
function status(server, headers) {
  return new Promise((resolve, reject) =>
    request(server.url.origin, { headers }, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end(),
  );
}

test("it listens on loopback, and answers only to its own name and its own pages", async (t) => {
  const server = await Server.open(t, ["--allow-host", "table.example"]);
  assert.equal(server.url.hostname, "127.0.0.1");
  assert.equal(await status(server, { Origin: server.url.origin }), 200);
  assert.equal(await status(server, { Host: "table.example", Origin: "https://table.example" }), 200);
  assert.equal(await status(server, { Host: "other.example" }), 403);
  assert.equal(await status(server, { Origin: "http://other.example" }), 403);
  assert.equal(await status(server, { Origin: "null" }), 403);
});

test("a link opens its own seat, and nothing else", async (t) => {
  const server = await Server.open(t);
  const [red, blue] = await server.launch(PIG);
  assert.match(red.token, /^[0-9a-f]{32}$/);
  assert.notEqual(red.token, (await server.launch(PIG))[0].token, "a link does not come from the seed");
  for (const path of ["catalogue", "check", "launch", "playtest", "games", "game"])
    assert.equal((await server.post(path, red.token)).status, 403, path);
  for (const secret of ["", "0".repeat(32), server.key])
    assert.equal((await server.post("seat/state", secret)).status, 403);
  assert.equal((await blue.ask("act", { do: "choose", id: "roll", number: 1 })).status, 409);
  assert.equal((await red.refresh()).decision?.number, 1);
});

test("bad requests are refused, and change nothing", async (t) => {
  const server = await Server.open(t, [], { "private.toml": '[mod]\nid = "private"\nfor = "pig"\n' });
  const [red] = await server.launch(PIG);
  const { version } = await red.refresh();
  assert.equal((await red.ask("why", { question: "x".repeat(70_000) })).status, 413);
  assert.equal((await red.ask("act", { do: "win" })).status, 400);
  assert.equal((await red.ask("act", { do: "choose", id: "win", number: 1 })).status, 409);
  assert.equal((await red.ask("act", { do: "choose", id: "roll", number: 2 })).status, 409);
  assert.equal((await red.ask("plan", { number: 2 })).status, 409);
  assert.equal((await red.refresh()).version, version);
  for (const wrong of [
    { mods: ["./private.toml"] },
    { ruleset: "." },
    { seats: ["human"] },
    { seats: ["human", "oracle"] },
    { sets: ["target"] },
  ]) {
    assert.equal((await server.post("launch", server.key, { ...PIG, ...wrong })).status, 409, JSON.stringify(wrong));
  }
});

test("a second server leaves the folder of games alone", async (t) => {
  const server = await Server.open(t);
  const second = spawnSync(BINARY, ["serve", "--games", "games", "--port", "0"], {
    cwd: server.folder,
    encoding: "utf8",
    timeout: 60_000,
  });
  assert.equal(second.status, 1);
  assert.match(second.stderr, /is open in another houserule/);
});
