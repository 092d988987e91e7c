// Play-testing a mod at the table.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { click, launchChromium, sees, take, visit } from "./browser.js";
import { Server, mod } from "./server.js";

const browser = await launchChromium();
after(() => browser.close());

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
  await sees(page, "#log", "Every answer still fits");
  await sees(page, "#own .counters li", /Throws\s*2/);
  await take(page, "roll");
  await sees(page, "#own .counters li", /Throws\s*3/);

  server.write(
    "mine.toml",
    mod("mine", "pig", `${counter}\n[ability.halt]\non = "before turn"\ndo = 'ask player "Ready?"'`),
  );
  await sees(page, "#playtest", "keeps 0 of 3 answers");
  await click(page, "#replay");
  await sees(page, "#playtest", "The other 3 are set aside");
  await sees(page, "#own .counters li", /Throws\s*3/);
  await click(page, "#replay");
  await sees(page, "#prompt", "Ready?");
  await click(page, "#revert");
  await sees(page, "#own .counters li", /Throws\s*3/);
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
  await click(page, "#start:enabled");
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
  await click(page, "#take-back");
  await take(page, "roll");
});
