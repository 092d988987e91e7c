// A seat's page: small games, tabs, the keyboard, a phone, and the ways to spare clicks.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { answering, launchChromium, sees, take, visit } from "./browser.js";
import { Server, nextToDecide, plainAnswer } from "./server.js";

const browser = await launchChromium();
after(() => browser.close());

const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

/** Plays a seat until it is asked a certain question. */
async function playUntil(seat, prompt) {
  while ((await nextToDecide([seat])) && !prompt.test(seat.state?.decision?.prompt ?? ""))
    await seat.choose(plainAnswer(seat.state));
  assert.ok(seat.state?.decision, `nobody asked ${prompt}`);
}

test("Connect Four is won by keyboard against a phone, and its discs differ by more than colour", async (t) => {
  const server = await Server.open(t);
  const seats = await server.launch({ ruleset: "connect-four", seats: ["human", "human"] });
  const [desk, phone] = [await visit(browser, t, seats[0].link), await visit(browser, t, seats[1].link, PHONE)];
  const tap = () => answering(phone, () => phone.tap('.cell[data-about="g6"]'));
  await answering(desk, () => desk.keyboard.press("2"));
  await tap();
  await desk.focus('.cell[tabindex="0"]');
  await desk.keyboard.press("ArrowRight");
  for (let disc = 2; disc <= 4; disc += 1) {
    await answering(desk, () => desk.keyboard.press("Enter"));
    if (disc < 4) await tap();
  }
  await sees(phone, "#ending", "Red wins");
  const emblem = (id) => desk.locator(`.cell[data-about="${id}"] .body path`).last().getAttribute("d");
  assert.equal(await emblem("b1"), await emblem("b4"));
  assert.notEqual(await emblem("b1"), await emblem("g1"));
  assert.match((await desk.getAttribute('.cell[data-about="b4"]', "aria-label")) ?? "", /Red/);
});

test("a second tab keeps up, and a stale click is refused", async (t) => {
  const server = await Server.open(t);
  const [red] = await server.launch({ ruleset: "tic-tac-toe", seats: ["human", "random"] });
  const [first, second] = [await visit(browser, t, red.link), await visit(browser, t, red.link)];
  const click = (page) => page.locator(".cell.target").last().click();
  await answering(first, () => click(first));
  await second.locator('#decision[data-number="2"]').waitFor();

  // The second tab's click is held up until the first has answered.
  await second.route("**/api/seat/act", async (route) => {
    await answering(first, () => click(first));
    await route.continue();
  });
  await click(second);
  await sees(second, "#notice", "already been answered");
  await second.locator('#decision[data-number="3"]').waitFor();
  assert.equal(await second.locator(".cell.target").count(), 5);
});

test("cards explain themselves, numbers say why, and one click fills a ship or pays a bill", async (t) => {
  const server = await Server.open(t);
  const [red] = await server.launch({
    ruleset: "ti4",
    seats: ["human", "greedy", "greedy"],
    sets: ["factions=jol_nar", "planet.jol.resources=3"],
  });
  await playUntil(red, /^Load what/);
  const page = await visit(browser, t, red.link);
  await page.hover('#own [data-about="antimass_deflectors"]');
  await sees(page, "#tooltip", "asteroid");
  await page.click('#own [data-about="jol"]');
  await sees(page, "#findings", /3[^]*--set/);
  await page.keyboard.press("Escape");
  await page.locator('.cell [data-about^="dreadnought"]').first().click({ button: "right" });
  await sees(page, "#findings", "Fragile");
  await page.keyboard.press("Escape");

  await page.click('[data-option^="infantry"]', { modifiers: ["Shift"] });
  await page.locator('[data-option^="infantry"]:enabled').waitFor({ state: "detached" });
  await page.locator("body:not(.answering)").waitFor();
  await playUntil(red, /^Pay \d+/);
  await sees(page, "#prompt", "Pay");
  await page.keyboard.press("a");
  await sees(page, "#log", /Red (exhausts|spends)/);
});

test("a class of prompts is passed on until the player asks for it again", async (t) => {
  const rules = `[mod]\nid = "toll"\nfor = "pig"\n[ability.toll]\non = "before turn"\ndo = 'if ask player "Pay a toll in turn {game.turns}?" { player.banked -= 1 }'`;
  const server = await Server.open(t, ["pig", "--mod", "./toll.toml"], { "toll.toml": rules });
  const [red] = await server.launch({ ruleset: "pig", mods: ["./toll.toml"], seats: ["human", "greedy"] });
  const page = await visit(browser, t, red.link);
  await answering(page, () => page.click("#always-pass"));
  await take(page, "hold");
  await page.locator('#decision[data-number="4"]').waitFor();
  await sees(page, "#prompt", "Roll or hold");
  await page.locator("#log .die").first().waitFor();
  await page.click("#passes button");
  await page.locator("#passes button").waitFor({ state: "detached" });
  await take(page, "hold");
  await sees(page, "#prompt", "Pay a toll in turn 4");
});

for (const [ruleset, mods, players] of [
  ["ti4", ["pok"], 7],
  ["ti3", ["shattered-empire", "distant-suns", "leaders"], 8],
]) {
  test(`${[ruleset, ...mods].join(" + ")} for ${players} fits a phone, and is played by touch`, async (t) => {
    const server = await Server.open(t);
    const [red] = await server.launch({ ruleset, mods, seats: ["human", ...Array(players - 1).fill("greedy")] });
    await playUntil(red, /^Activate/);
    const page = await visit(browser, t, red.link, PHONE);
    await page.locator(".cell.target").first().waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    assert.equal(await page.locator('[data-panel^="sheet"]').count(), players);
    assert.ok((await page.locator('.cell .mark[data-about*="@"]').count()) >= 3 * players, "units are drawn");
    await sees(page, ".cell", ruleset === "ti4" ? "Lane" : "Gives");
    await answering(page, () => page.tap(`.cell.target[data-about="${red.state?.suggestion}"]`, { force: true }));
    await sees(page, "#log", "Red activates");
  });
}
