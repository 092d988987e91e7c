// A modded game, from the launch page through a whole round and a restart of the server.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { click, launchChromium, sees, settled, visit } from "./browser.js";
import { Server } from "./server.js";

const browser = await launchChromium();
after(() => browser.close());

/** What a seat tries once, and then what it tries each time, best first. It picks on the board where it can. */
const ONCE = [
  ["tactical", '[data-option="tactical"]'],
  ["system", '.deciding:has([data-form^="choose_active_system"]) .option'],
  ["ship", '.table:has([data-form="moving"]) .cell .mark.target'],
];
const ALWAYS = [
  ["confirm", "#confirm:enabled"],
  ["needed", '.needed :is(.option, .face):not([aria-disabled="true"])'],
  ["pass", '[data-option="pass"], [data-option^="strategic"]'],
  ["suggested", "#suggest"],
  ["decline", '[data-option="decline"], [data-option="no"]'],
  ["first", ".option"],
];

async function move(page, done) {
  await settled(page);
  const tries = [...ONCE.filter(([name]) => !done.has(name)), ...ALWAYS];
  // A wait may end by itself, so the click is made in the same breath as the choice.
  const name = await page.evaluate((all) => {
    const [name, selector] = all.find(([, selector]) => document.querySelector(selector)) ?? [];
    document.querySelector(selector)?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    return name;
  }, tries);
  done.add(name);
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
    await host.fill("#find-mod", "long war");
    await host.check('[name="mod"][value="long-war"]');
    await click(host, "#players button", "4");
    await host.selectOption("#seat-2", "human");
    await host.selectOption("#factions-1", "sol");
    await host.selectOption("#factions-2", "letnev");
    await click(host, "summary", "For playtesting");
    await host.fill("#seed", "3");
    await click(host, "#start:enabled");
    await host.locator(".game a").first().waitFor();
    const links = await host
      .locator(".game a", { hasText: "Play as" })
      .evaluateAll((all) => all.map(({ href }) => href));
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
      for (const deed of ["tactical", "ship", "confirm", "pass"]) assert.ok(deeds.has(deed), deed);
    for (const player of ["Red", "Blue", "Green", "Yellow"]) await sees(pages[1], "#log p", `${player} moves`);

    const asked = await deciding(pages);
    const shown = () => Promise.all(["#waiting", "#own", "#shared", "#boards"].map((part) => asked.textContent(part)));
    const before = await shown();
    await server.kill();
    await sees(asked, "#notice", "cannot be reached");
    await server.start();
    for (const page of pages) await page.locator("#notice").waitFor({ state: "hidden" });
    await asked.reload();
    await deciding([asked]);
    assert.deepEqual(await shown(), before);

    const lines = await pages[1].locator("#log p").count();
    for (let count = 0; count < 12; count += 1) await playOne();
    await pages[1].locator("#log p").nth(lines).waitFor();
    await host.reload();
    await sees(host, ".game", "Long War");
  },
);
