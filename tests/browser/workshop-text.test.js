// The workshop's text editor, and that nothing loses an author's work.

import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launchChromium, sees } from "./browser.js";
import { HOSTS, dropFile, openTab, press, settled, sharedText, textBox } from "./workshop.js";

const browser = await launchChromium();
after(() => browser.close());

const MOD = `# Mine.\n[mod]\nid = "mine"\nname = 'Mine'   # why\nfor = "pig"\n\n[patch.setting.target]\nvalue=50 # half\n`;

async function typeAtEnd(page, text) {
  await textBox(page).click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(text);
}

for (const [where, open] of Object.entries(HOSTS)) {
  test(`text and forms are one file, with fixes, completion, hover and definitions (${where})`, async (t) => {
    const page = await open(browser, t);
    await dropFile(page, "mine.toml", MOD);
    await page.getByRole("spinbutton").fill("");
    await page.getByRole("spinbutton").pressSequentially("60");
    assert.equal(await sharedText(page), MOD.replace("50", "60"));

    await openTab(page, "Text");
    await typeAtEnd(page, `# 🎲\n[ability.bonus]\non = "after trun"\ndo = "player.ban"`);
    await page.locator(".cm-lintRange-error", { hasText: "trun" }).waitFor();
    await press(page, /^Write (after )?turn$/);
    await sees(page, ".cm-line", 'on = "after turn"');
    await typeAtEnd(page, "");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("k");
    await page.getByRole("option", { name: /^banked/ }).click();
    await page.keyboard.insertText(" += 1");
    await sees(page, ".good", "no mistakes");

    await page.locator(".word-step", { hasText: "turn" }).hover();
    await sees(page, ".cm-tooltip", /turn\(player/);
    await page.locator(".word-step", { hasText: "turn" }).click({ modifiers: ["Control"] });
    await sees(page, ".peek .cm-line", "[step.turn]");
  });

  test(`a reload, a second tab and bad files lose nothing (${where})`, async (t) => {
    const page = await open(browser, t);
    await dropFile(page, "mine.zip", "PK, but cut short");
    await sees(page, "#notice", "is not a zip file, or is damaged");
    await page.getByLabel("A link that a friend sent").fill("https://example.org/workshop.html#edit=1.eJxLTEoGAAJNAS");
    await sees(page, "#notice", "damaged or cut short");
    await page.goBack();

    await dropFile(page, "mine.toml", MOD);
    await openTab(page, "Text");
    page.on("dialog", (dialog) => dialog.accept());
    await typeAtEnd(page, "# typed just before a reload\n");
    await page.reload();
    const typed = `${MOD}# typed just before a reload\n`;
    assert.equal(await sharedText(page), typed);

    const second = await page.context().newPage();
    await second.goto(page.url());
    await second.getByRole("spinbutton").fill("70");
    await settled(second);
    await second.close();
    await press(page, "Put mine back");
    assert.equal(await sharedText(page), typed);
  });

  test(`a test that runs away is stopped, and the author goes on (${where})`, async (t) => {
    const page = await open(browser, t);
    const endless = (n) => `[test.endless_${n}]\nwhen = "while true { first(players).banked = 1 }"\nthen = ["true"]\n`;
    await dropFile(page, "mine.toml", MOD + Array.from({ length: 10 }, (_, n) => endless(n)).join(""));
    await settled(page);
    await openTab(page, "Tests");
    await press(page, "Stop");
    await sees(page, '[role="alert"]', "Stopped.");
    await openTab(page, "Card");
    await page.getByRole("spinbutton").fill("80");
    assert.match(await sharedText(page), /value=80 # half/);
  });
}

test("a file that changes on disk while the server is away is not overwritten unasked", async (t) => {
  const page = await HOSTS.server(browser, t);
  await dropFile(page, "mine.toml", MOD.replaceAll("\n", "\r\n"));
  await openTab(page, "Text");
  await settled(page);
  const file = join(page.server.folder, "houserule/mods/mine/mod.toml");
  await page.server.kill();
  await typeAtEnd(page, "# from the page\n");
  await sees(page, ".notices", "kept in this browser");
  const theirs = `${MOD}# from Notepad\n`.replaceAll("\n", "\r\n");
  writeFileSync(file, theirs);
  await page.server.start();
  await sees(page, ".notices", "also changed somewhere else");
  assert.equal(readFileSync(file, "utf8"), theirs);
  await press(page, "Keep this page's version");
  await settled(page);
  assert.equal(readFileSync(file, "utf8"), `${MOD}# from the page\n`.replaceAll("\n", "\r\n"));
});

test("what was typed can be saved after its mod has gone", async (t) => {
  const page = await HOSTS.server(browser, t);
  await dropFile(page, "mine.toml", MOD);
  await openTab(page, "Text");
  await settled(page);
  rmSync(join(page.server.folder, "houserule/mods/mine"), { recursive: true });
  await typeAtEnd(page, "# too late\n");
  await sees(page, ".notices", "kept in this browser");
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, /^Save what you typed/)]);
  assert.equal(readFileSync(await download.path(), "utf8"), `${MOD}# too late\n`);
});

test("a site whose engine is damaged says so", async (t) => {
  const page = await HOSTS.site(browser, t);
  await page.route("**/engine.bin", (route) => route.fulfill({ body: "cut short" }));
  await page.reload();
  await sees(page, ".waiting", "could not be loaded");
});
