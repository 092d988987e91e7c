// A short game in Firefox, from the launch page to a confirmed plan.

import assert from "node:assert/strict";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { onPath } from "./browser.js";
import { Seat, Server, playUntil } from "./server.js";

test("in Firefox a game is started, and a ship is moved", async (t) => {
  const server = await Server.open(t, ["ti4"]);
  const browser = await launch({
    browser: "firefox",
    executablePath: onPath("firefox", "firefox-esr"),
    timeout: 120_000,
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  page.setDefaultTimeout(120_000);
  await page.setViewport({ width: 1366, height: 650 });
  const click = async (selector) => {
    await page.waitForSelector(selector);
    // Any sooner, and it might be half of a double click.
    await new Promise((wake) => setTimeout(wake, 500));
    await page.click(selector);
  };

  await page.goto(String(server.url));
  await click("#players button");
  await click("#start:enabled");
  const link = await (await page.waitForSelector(".game a")).evaluate(({ href }) => href);
  await playUntil([new Seat(server, new URL(link).hash.slice(1))], /^Activate/);
  await page.goto(link);
  await click('[data-form^="choose_active_system"] .option:not(.faded):has(.text)');
  await click('[data-form="moving"] .face');
  await page.waitForSelector(".arrows path");
  await click("#confirm:enabled");
  await page.waitForFunction(() => document.querySelector("#log").textContent.includes("Red moves"));
  assert.deepEqual(errors, []);
});
