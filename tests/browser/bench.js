// Times the workshop in Chromium: on the static site, and under the server. Run it on an idle machine.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { launchChromium, visit } from "./browser.js";
import { SITE, serveSite } from "./site.js";
import { HOSTS, dropFile, openTab, settled, textBox } from "./workshop.js";

const MOD = `[mod]\nid = "mine"\nfor = "ti4"\nrequires = ["pok"]\n
[action_card.gold]\ntext = "Action: gain 2 trade goods."\noffer = "action"\ndo = "gain_trade_goods(you, 2)"`;
const RUNS = 15;

const ends = [];
const test = { after: (end) => ends.push(end) };
const browser = await launchChromium();

function report(what, times) {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  console.log(`${what}: median ${sorted[sorted.length >> 1]} ms, slowest ${sorted.at(-1)} ms`);
}

/** From an input event to the moment at which the editor has, or has lost, an element. Timed inside the page. */
async function timed(page, event, selector, isThere, deed) {
  const watching = await page.locator(".editor").evaluateHandle(
    ({ shadowRoot }, [event, selector, isThere]) => ({
      time: new Promise((resolve) => {
        let start = 0;
        addEventListener(event, ({ timeStamp }) => (start = timeStamp), { capture: true, once: true });
        const observer = new MutationObserver(() => {
          if (!start || Boolean(shadowRoot.querySelector(selector)) !== isThere) return;
          observer.disconnect();
          resolve(performance.now() - start);
        });
        observer.observe(shadowRoot, { childList: true, subtree: true, attributes: true });
      }),
    }),
    [event, selector, isThere],
  );
  await deed();
  return watching.evaluate(({ time }) => time);
}

async function firstLoad() {
  const [names, times] = [new Set(), []];
  const site = await serveSite();
  test.after(site.close);
  for (let run = 0; run < 5; run++) {
    const page = await visit(browser, test, "about:blank");
    page.context().on("request", (request) => names.add(request.url().slice(site.url.length)));
    await page.goto(`${site.url}workshop.html`);
    await page.getByRole("button", { name: "A new action card" }).waitFor();
    times.push(await page.evaluate(() => performance.now()));
    await page.close();
  }
  const files = [...new Set([...names, "worker.js"])].map((name) => readFileSync(join(SITE, name)));
  console.log(
    `First load: ${(files.reduce((sum, file) => sum + gzipSync(file).length, 0) / 1e6).toFixed(2)} MB gzipped`,
  );
  report("First load, until it can be used", times);
}

async function typing(where) {
  const page = await HOSTS[where](browser, test);
  const press = (key) => () => page.keyboard.press(key);
  const times = { diagnostics: [], completion: [], hover: [], letter: [] };
  await dropFile(page, "mine.toml", MOD);
  await openTab(page, "Text");
  await settled(page);
  await textBox(page).click();
  await page.keyboard.press("Control+End");
  for (let left = 0; left < ', 2)"'.length; left++) await page.keyboard.press("ArrowLeft");
  for (let run = 0; run < RUNS; run++) {
    times.diagnostics.push(await timed(page, "keydown", ".cm-lint-marker-error", true, press("?")));
    times.diagnostics.push(await timed(page, "keydown", ".cm-lint-marker-error", false, press("Backspace")));
    await settled(page);
    times.completion.push(await timed(page, "keydown", ".cm-tooltip-autocomplete", true, press("Control+Space")));
    await page.keyboard.press("Escape");
    times.hover.push(await timed(page, "mousemove", ".about", true, () => page.locator(".word-step").last().hover()));
    await page.mouse.move(0, 0);
  }
  // While the checks of the earlier letters are running.
  for (let run = 0; run < RUNS; run++) times.letter.push(await timed(page, "keydown", ".cm-line", true, press(" ")));
  for (const [what, all] of Object.entries(times)) report(`${where}, ${what}`, all);
  await page.close();
}

try {
  await firstLoad();
  await typing("site");
  await typing("server");
} finally {
  for (const end of ends.reverse()) await end();
  await browser.close();
}
