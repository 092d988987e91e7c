// Opens pages in the Chromium on PATH. A page that throws, or that breaks its content policy, fails its test.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const LAPTOP = { viewport: { width: 1366, height: 650 } };
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

/** Two clicks on one spot count as one, unless they are this many milliseconds apart. */
const DOUBLE_CLICK = 460;

export function onPath(...names) {
  const paths = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = paths.find(existsSync);
  assert.ok(found, `these tests need ${names[0]} on PATH`);
  return found;
}

export function launchChromium() {
  return chromium.launch({ executablePath: onPath("chromium", "chromium-browser"), args: ["--disable-gpu"] });
}

/** A page in a browser profile of its own. */
export async function visit(browser, test, link, options = {}) {
  const context = await browser.newContext({ ...LAPTOP, reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(60_000);
  const errors = [];
  context.on("weberror", (error) => errors.push(String(error.error().stack)));
  context.on("console", (message) => message.text().includes("Content Security Policy") && errors.push(message.text()));
  test.after(() => context.close().then(() => assert.deepEqual(errors, [])));
  await context.addInitScript(() => {
    window.clicks = [];
    addEventListener("click", ({ x, y }) => window.clicks.push({ x, y, time: Date.now() }), true);
  });
  const page = await context.newPage();
  await page.goto(String(link));
  return page;
}

/** Waits for an element that holds some text. */
export function sees(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

export function loses(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor({ state: "detached" });
}

/** Waits until no request of the page's is under way. */
export function settled(page) {
  return loses(page, '[aria-busy="true"]');
}

/** Clicks, or on a phone taps, as a person would: once the page is still, and not as the half of a double click. */
export async function click(page, selector, hasText) {
  const target = page.locator(selector, { hasText }).first();
  await target.waitFor();
  await settled(page);
  const [last, isPhone] = await page.evaluate(() => [window.clicks.at(-1), navigator.maxTouchPoints > 0]);
  const box = await target.boundingBox();
  const isNear = last && (!box || Math.hypot(box.x + box.width / 2 - last.x, box.y + box.height / 2 - last.y) < 40);
  if (isNear) await page.waitForTimeout(Math.max(0, last.time + DOUBLE_CLICK - Date.now()));
  // A figure may lie over the middle of a cell.
  const force = selector.includes(".cell");
  await (isPhone ? target.tap({ force }) : target.click({ force }));
  await settled(page);
}

/** How many clicks the page had while something was done. */
export async function clicksFor(page, deed) {
  const count = () => page.evaluate(() => window.clicks.length);
  const before = await count();
  await deed();
  return (await count()) - before;
}

/** Does something that answers the open decision, and waits for the page to move on. */
export async function answering(page, deed) {
  const number = await page.locator("#decision[data-number]").getAttribute("data-number");
  await settled(page);
  await deed();
  await page.locator(`#decision[aria-busy="false"]:not([data-number="${number}"])`).waitFor();
}

export function take(page, id) {
  return answering(page, () => click(page, `#decision [data-option="${id}"]`));
}

export function confirm(page) {
  return answering(page, () => click(page, "#confirm"));
}
