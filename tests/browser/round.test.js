// A modded game, from the launch page through a whole round and a restart of the server.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { answering, launchChromium, sees, visit } from "./browser.js";
import { Server } from "./server.js";

const browser = await launchChromium();
after(() => browser.close());

/** What a seat tries, best first. It takes one tactical action a round, by clicking on the board where it can. */
const MOVES = [
  ["suggested", "#suggest"],
  ["pass", '[data-option="pass"]'],
  ["decline", '[data-option="decline"], [data-option="no"]'],
  ["first", ".option:enabled"],
];

async function move(page, done) {
  const moves = [
    ["tactical", '[data-option="tactical"]'],
    ["ship", ".cell .mark.target"],
    ["card", ".panel .target"],
  ].filter(([name]) => !done.has(name));
  const tries = [...moves, ...MOVES];
  const index = await page.evaluate((all) => all.findIndex(([, selector]) => document.querySelector(selector)), tries);
  const [name, selector] = tries[index];
  done.add(name);
  await answering(page, () => page.locator(selector).first().click({ force: true }));
}

/** Whichever page is asked something next. */
async function deciding(pages) {
  for (;;) {
    for (const page of pages) if (await page.locator("#decision[data-number]").count()) return page;
    await pages[0].waitForTimeout(20);
  }
}

test(
  "two people and two bots play a round of a modded game, and go on after a restart",
  { timeout: 600_000 },
  async (t) => {
    const server = await Server.open(t);
    const host = await visit(browser, t, server.url);
    await host.check('[name="ruleset"][value="ti4"]');
    await host.check('[name="mod"][value="long-war"]');
    await sees(host, "#verdict", "14");
    await host.selectOption("#players", "4");
    await host.selectOption("#seat-2", "human");
    await host.fill("#setting-factions", "sol,letnev");
    await host.fill("#seed", "3");
    await host.click("#start");
    await host.locator(".game a").first().waitFor();
    const links = await host
      .locator(".game a")
      .evaluateAll((all) => all.map((link) => link.getAttribute("href") ?? ""));
    assert.equal(links.length, 2);

    const pages = await Promise.all(links.map((link) => visit(browser, t, link)));
    await sees(pages[0], "#you", "Red");
    await sees(pages[1], "#own", "Letnev");
    await sees(pages[1], '[data-panel="objectives"]', "first to 14");
    assert.equal(await pages[0].locator(".cell").count(), 37);

    const done = new Map(pages.map((page) => [page, new Set()]));
    const playOne = async () => {
      const page = await deciding(pages);
      await move(page, done.get(page) ?? new Set());
    };
    while (!(await pages[0].locator('[data-panel="table"] h2', { hasText: "Round 2" }).count())) await playOne();
    for (const deeds of done.values())
      for (const deed of ["tactical", "ship", "card", "suggested", "pass"]) assert.ok(deeds.has(deed), deed);
    for (const player of ["Red", "Blue", "Green", "Yellow"]) await sees(pages[1], "#log p", `${player} moves`);

    const asked = await deciding(pages);
    const shown = () => Promise.all(["#decision", "#own", "#shared", "#boards"].map((part) => asked.textContent(part)));
    const before = await shown();
    await server.kill();
    await sees(asked, "#notice", "cannot be reached");
    await server.start();
    for (const page of pages) await page.locator("#notice").waitFor({ state: "hidden" });
    await asked.reload();
    await deciding([asked]);
    assert.deepEqual(await shown(), before);

    const lines = await pages[1].locator("#log p").count();
    for (let count = 0; count < 6; count += 1) await playOne();
    await pages[1].locator("#log p").nth(lines).waitFor();
    await host.reload();
    await sees(host, ".game", "Long War");
  },
);
