// The host's page, and play-testing a mod.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium, sees, take, visit } from "./browser.js";
import { Server } from "./server.js";

const browser = await launchChromium();
after(() => browser.close());

const mod = (id, ruleset, rules) => `[mod]\nid = "${id}"\nfor = "${ruleset}"\n\n${rules}\n`;

test("changes, clashes and bad settings show at once, with their source lines", async (t) => {
  const files = {
    "cheap.toml": mod("cheap", "ti4", "[patch.unit.dreadnought]\ncost = 3"),
    "dear.toml": mod("dear", "ti4", "[patch.unit.dreadnought]\ncost = 6"),
  };
  const server = await Server.open(t, ["ti4", "--mod", "./cheap.toml", "--mod", "./dear.toml"], files);
  const page = await visit(browser, t, server.url);
  await sees(page, ".problem", /cheap\.toml[^]*cost = 3/);
  await sees(page, ".problem", /dear\.toml[^]*cost = 6/);
  assert.ok(await page.isDisabled("#start"));

  await page.uncheck('[value="./dear.toml"]');
  await sees(page, ".changes", /Dreadnought.*3 instead of 4/);
  await page.fill("#setting-map", "19 20 nonsense");
  await sees(page, ".problem", "nonsense");
  assert.ok(await page.isDisabled("#start"));

  await page.fill(
    "#setting-map",
    "19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 0 37 38 0 39 40 0 41 42 0 43 44 0 45 46 0 47 48",
  );
  await page.click("#start");
  await page.goto((await page.getAttribute(".game a", "href")) ?? "");
  await page.locator('.cell[data-about="tile_19"][data-x="0"][data-y="-174"]').waitFor();
  await page.click("#open-help");
  await sees(page, "#changes", /Dreadnought.*3 instead of 4/);
});

test("a saved mod shows its errors, and then offers a replay, in which its new counter appears", async (t) => {
  const server = await Server.open(t, ["pig", "--mod", "./mine.toml"], { "mine.toml": mod("mine", "pig", "") });
  const [red] = await server.launch({ ruleset: "pig", mods: ["./mine.toml"], seats: ["human", "greedy"] });
  const page = await visit(browser, t, server.url);
  await sees(page, ".game", "Pig");
  await page.goto(red.link);
  await take(page, "roll");
  await take(page, "roll");

  const counter = `[patch.kind.player]
state.throws = "int"
[ability.count_throws]
on = "before throw_die"
do = "player.throws += 1"
[patch.panel.score.mark.throws]
label = "Throws"
count = "p.throws"`;
  server.write("mine.toml", mod("mine", "pig", counter.replace("player.throws", "player.thrwos")));
  await sees(page, "#playtest .problem", /mine\.toml:9[^]*thrwos/);
  assert.equal(await page.locator("#replay").count(), 0);

  server.write("mine.toml", mod("mine", "pig", counter));
  await page.click("#replay");
  await sees(page, "#news", "Every answer still fits");
  await sees(page, "#own .counter", /Throws\s*2/);
  await take(page, "roll");
  await sees(page, "#own .counter", /Throws\s*3/);
  await page.click("#undo");
  await sees(page, "#own .counter", /Throws\s*2/);
  await sees(page, "#news", "dice were rolled");
});

test("files that have not changed offer no replay", async (t) => {
  const server = await Server.open(t);
  const [red] = await server.launch({
    ruleset: "ti4",
    mods: ["pok"],
    sets: ["victory_points=12"],
    seats: ["human", "human", "human"],
  });
  const { game } = JSON.parse((await red.ask("about")).text);
  const report = await (await server.post("playtest", server.key, { game, seat: 1 })).json();
  assert.deepEqual([report.files.edit, report.fault], [null, null]);
});

test("a mod's text stays text", async (t) => {
  const markup = "<img src=x id=planted><b>bold</b>";
  const rules = `name = "${markup}"
doc = "${markup}"
[ability.shout]
on = "before turn"
do = 'say "${markup}"'
[panel.loud]
title = "${markup}"
lines = "['${markup}']"
mark.loud = { label = "${markup}", detail = "${markup}", shape = "disc", colour = "url(x)" }`;
  const server = await Server.open(t, ["pig", "--mod", "./loud.toml"], { "loud.toml": mod("loud", "pig", rules) });
  const page = await visit(browser, t, server.url);
  await sees(page, "#mods", markup);
  await page.click("#start");
  await sees(page, ".game", markup);
  assert.equal(await page.locator("#planted").count(), 0);

  await page.goto((await page.getAttribute(".game a", "href")) ?? "");
  await page.hover('[data-panel="loud"] li');
  for (const part of ["h1", "#log", '[data-panel="loud"] h2', '[data-panel="loud"] p', "#tooltip"])
    await sees(page, part, markup);
  assert.equal(await page.locator('#planted, [fill="url(x)"]').count(), 0);
});

test("a rule that fails stops the game, and only the host is shown where", async (t) => {
  const rules = '[ability.trap]\non = "before bank"\ndo = \'fail "the secret is out"\'';
  const server = await Server.open(t, ["pig", "--mod", "./trap.toml"], { "trap.toml": mod("trap", "pig", rules) });
  const [red, blue] = await server.launch({ ruleset: "pig", mods: ["./trap.toml"], seats: ["human", "human"] });
  const page = await visit(browser, t, server.url);
  await sees(page, ".game", "Pig");
  await page.goto(red.link);
  await take(page, "hold");
  await sees(page, "#fault", /the secret is out[^]*trap\.toml/);
  assert.ok((await blue.refresh()).halted);
  assert.doesNotMatch(blue.traffic.join(), /secret is out/);
  await page.click("#undo");
  await take(page, "roll");
});
