// The page that `houserule rulebook` writes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { launchChromium, visit } from "./browser.js";
import { BINARY } from "./server.js";

const browser = await launchChromium();
after(() => browser.close());

test("a search leaves only the rules that have every word, and print leaves out the menu", async (t) => {
  const page = await visit(browser, t, "about:blank");
  await page.setContent(execFileSync(BINARY, ["rulebook", "ti4", "--mod", "long-war"], { encoding: "utf8" }));
  const headings = () => page.locator("h3:visible").allInnerTexts();
  const all = await headings();

  await page.fill("#search", "SKILLED retreat");
  assert.deepEqual(await headings(), ["Skilled Retreat"]);
  await page.fill("#search", "long war victory");
  assert.deepEqual(await headings(), ["The Long War", "Victory points The Long War"]);
  await page.fill("#search", "");
  assert.deepEqual(await headings(), all);

  await page.emulateMedia({ media: "print" });
  assert.ok(await page.isHidden("nav"));
});
