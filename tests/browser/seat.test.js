// A seat's page: small games, tabs, the keyboard, reading, and a phone.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, answering, click, confirm, launchChromium, loses, sees, visit } from "./browser.js";
import { Server, playUntil } from "./server.js";

const browser = await launchChromium();
after(() => browser.close());

test("Connect Four is won by keyboard against a phone, and is then stepped through", async (t) => {
  const server = await Server.open(t);
  const seats = await server.launch({ ruleset: "connect-four", seats: ["human", "human"] });
  const [desk, phone] = [await visit(browser, t, seats[0].link), await visit(browser, t, seats[1].link, PHONE)];
  const tap = () =>
    answering(phone, async () => {
      await click(phone, '.cell[data-about="g6"]');
      await click(phone, "#card .primary");
    });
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
  await desk.locator('.cell[data-about="b4"][aria-label*="Red"]').waitFor();
  await click(desk, '[aria-label="A step back"]');
  await loses(desk, '.cell[data-about="b4"][aria-label*="Red"]');
});

test("a second tab keeps up, and a stale click is refused", async (t) => {
  const server = await Server.open(t);
  const [red] = await server.launch({ ruleset: "tic-tac-toe", seats: ["human", "random"] });
  const [first, second] = [await visit(browser, t, red.link), await visit(browser, t, red.link)];
  await answering(first, () => click(first, ".cell.target"));
  await second.locator('#decision[data-number="2"]').waitFor();

  // The second tab's click is held up until the first has answered.
  await second.route("**/api/seat/act", async (route) => {
    await answering(first, () => click(first, ".cell.target"));
    await route.continue();
  });
  await click(second, ".cell.target");
  await sees(second, "#notice", "already been answered");
  await second.locator('#decision[data-number="3"]').waitFor();
  assert.equal(await second.locator(".cell.target").count(), 5);
});

test("everything can be read: cards, sheets, progress, numbers and the log", async (t) => {
  const server = await Server.open(t);
  const [red] = await server.launch({
    ruleset: "ti4",
    seats: ["human", "greedy", "greedy"],
    sets: ["factions=jol_nar,sardakk", "planet.jol.resources=3"],
  });
  await playUntil([red], /^Pick a strategy card/);
  const page = await visit(browser, t, red.link);
  await sees(page, "#stage", "Round 1, strategy phase");
  await sees(page, "#waiting", /Red|you/);
  await page.locator(".form .option").first().waitFor();
  const cards = await page.locator(".form .option .label").allTextContents();
  assert.deepEqual(cards, cards.toSorted());
  await sees(page, '[data-panel="objectives"] .progress', /\d\/\d/);
  await page.hover('#own [data-about="antimass_deflectors"]');
  await sees(page, "#tooltip", "asteroid");
  await click(page, '#own [data-about="jol"]');
  await click(page, "#card button", "Why?");
  await sees(page, "#findings", "3");
  await page.keyboard.press("Escape");
  await page.locator('.cell [data-about^="dreadnought"]').first().click({ button: "right" });
  await sees(page, "#findings", "Fragile");
  await page.keyboard.press("Escape");

  await page.keyboard.press("l");
  await sees(page, "#library .panel", /Sardakk[^]*Unrelenting[^]*C'morran N'orr/i);
  await click(page, "#library nav button", "Technologies");
  await sees(page, "#library li", /Light.Wave Deflector\s*lacks 2/);
  await sees(page, "#library li", /Carrier II[^]*Capacity 6/);
  await page.fill("#library input", "sabot");
  await sees(page, "#library .component", /Sabotage[^]*action card/);
  await page.fill("#library input", "sardakk");
  await sees(page, "#library .found > section", /Unrelenting[^]*Valkyrie Particle Weave/);
  await page.fill("#library input", "still in the deck");
  await sees(page, "#library .found > section", /Still in the deck: \d/);
  await click(page, '#library [aria-label="Close"]');

  await playUntil([red], /^Move which/);
  await page.locator("#log p", { hasText: "Red activates" }).hover();
  assert.equal(await page.locator(".cell.pointed").count(), 1);
});

for (const [ruleset, mods, players] of [
  ["ti4", ["pok"], 7],
  ["ti3", ["shattered-empire", "distant-suns", "leaders"], 8],
]) {
  test(`${[ruleset, ...mods].join(" + ")} for ${players} fits a phone, and is played by touch`, async (t) => {
    const server = await Server.open(t);
    const [red] = await server.launch({ ruleset, mods, seats: ["human", ...Array(players - 1).fill("greedy")] });
    await playUntil([red], /^Activate/);
    const page = await visit(browser, t, red.link, PHONE);
    await page.locator(".cell.target").first().waitFor();
    assert.equal(await page.locator('[data-panel^="sheet"]').count(), players);
    assert.ok((await page.locator('.cell .mark[data-about*="@"]').count()) >= 3 * players, "units are drawn");
    await sees(page, ".cell", ruleset === "ti4" ? "Lane" : "Gives");
    await click(page, ".cell.target:not(.faint)");
    const overhang = (all) =>
      all.filter((it) => it.getBoundingClientRect().right > innerWidth).map((it) => it.textContent);
    assert.deepEqual(await page.locator("button").evaluateAll(overhang), []);
    await confirm(page);
    await click(page, ".parts button", "Log");
    await sees(page, "#log p", "Red activates");
  });
}

test("pointing at a faction in a draft shows its whole sheet", async (t) => {
  const server = await Server.open(t);
  const order = { ruleset: "ti4", mods: ["milty-draft"], sets: ["draft_includes=sol"] };
  const seats = await server.launch({ ...order, seats: ["human", "human", "human"] });
  const page = await visit(browser, t, (await playUntil(seats, /^Draft/)).link);
  await page.hover('#decision [data-option="sol"]');
  await sees(page, "#tooltip:visible", /Starting technologies[^]*Orbital Drop[^]*Genesis/);
  await page.hover("#game");
  await loses(page, "#tooltip:visible");
});
