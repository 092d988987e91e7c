// Opens pages in the Chromium on PATH. A page that throws, or that breaks its content policy, fails its test.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function launchChromium() {
  const paths = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)));
  const executablePath = paths.find(existsSync);
  assert.ok(executablePath, "these tests need chromium on PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

/** A page in a browser profile of its own. */
export async function visit(browser, test, link, options = {}) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(30_000);
  const errors = [];
  context.on("weberror", (error) => errors.push(String(error.error().stack)));
  context.on("console", (message) => message.text().includes("Content Security Policy") && errors.push(message.text()));
  test.after(() => context.close().then(() => assert.deepEqual(errors, [])));
  const page = await context.newPage();
  await page.goto(String(link));
  return page;
}

/** Waits for an element that holds some text. */
export function sees(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

/** Does something that answers the open decision, and waits for the page to move on. */
export async function answering(page, deed) {
  const number = await page.locator("#decision[data-number]").getAttribute("data-number");
  await deed();
  await page.locator(`body:not(.answering) #decision:not([data-number="${number}"])`).waitFor();
}

export function take(page, id) {
  return answering(page, () => page.click(`[data-option="${id}"]`));
}
