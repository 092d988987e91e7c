// The host's page.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { click, launchChromium, loses, sees, visit } from "./browser.js";
import { Server, mod } from "./server.js";

const browser = await launchChromium();
after(() => browser.close());

const MAP = "19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 0 37 38 0 39 40 0 41 42 0 43 44 0 45 46 0 47 48";

const beside = (selector) => `div:has(> ${selector}) > .problem > p`;

async function tick(page, id) {
  await page.fill("#find-mod", id);
  await page.check(`[name="mod"][value="${id}"]`);
  await page.fill("#find-mod", "");
}

test("a clash is one sentence with the mods' titles, beside both, with its source folded away", async (t) => {
  const files = {
    "cheap.toml": mod("cheap", "ti4", 'name = "Bargains"\n[patch.unit.dreadnought]\ncost = 3'),
    "dear.toml": mod("dear", "ti4", 'name = "Inflation"\n[patch.unit.dreadnought]\ncost = 6'),
  };
  const server = await Server.open(t, ["ti4", "--mod", "./cheap.toml", "--mod", "./dear.toml"], files);
  const page = await visit(browser, t, server.url);
  for (const id of ["./cheap.toml", "./dear.toml"])
    await sees(page, beside(`label [value="${id}"]`), /(?=.*Bargains)(?=.*Inflation)/);
  assert.ok(await page.isHidden("#verdict pre"));
  await click(page, "#verdict summary");
  await sees(page, "#verdict pre", /cheap\.toml[^]*cost = 3/);
  assert.ok(await page.isDisabled("#start"));
  await page.uncheck('[value="./dear.toml"]');
  await click(page, ".what summary");
  await sees(page, ".changes", /Dreadnought.*3 instead of 4/);
});

test("a map is previewed, and what is wrong with it is said beside it at once", async (t) => {
  const server = await Server.open(t, ["ti4", "--set", "victory_points=12"]);
  const page = await visit(browser, t, server.url);
  await page.locator("#start:enabled").waitFor();
  assert.equal(await page.inputValue("#setting-victory_points"), "12");
  const problem = beside("#setting-map");
  await page.fill("#setting-map", MAP.replace("44", "68"));
  await sees(page, problem, "Prophecy of Kings");
  await page.fill("#setting-map", MAP);
  await page.locator('#preview .cell[data-about="tile_19"][data-x="0"][data-y="-174"]').waitFor();
  await click(page, "#players button", "4");
  await page.locator(problem).waitFor();
  assert.doesNotMatch(await page.textContent(problem), /--players/);
  assert.ok(await page.isDisabled("#start"));
});

test("choices outlast a reload, can be saved, and start one game however often Start is clicked", async (t) => {
  const server = await Server.open(t);
  const page = await visit(browser, t, `${server.url.origin}/index.html?ruleset=ti4&mod=long-war${server.url.hash}`);
  await page.locator('[value="long-war"]:checked').waitFor();
  await tick(page, "pok");
  await click(page, "#mods summary", "Parts of an expansion");
  await sees(page, 'label:has([value="leaders"]:checked)', "Comes with Prophecy of Kings");
  await click(page, "#players button", "3");
  await page.fill("#name-1", "Ann");
  await page.selectOption("#factions-2", { label: "The Nomad" });
  await click(page, "#save-setup");
  await page.fill("#setups input", "Fridays");
  await page.keyboard.press("Enter");
  await page.reload();
  assert.equal(await page.inputValue("#name-1"), "Ann");
  await click(page, "#saved button", "Start afresh");
  await loses(page, '[value="pok"]:checked');
  await click(page, "#saved button", "Fridays");
  await page.fill("#title", "Our campaign");
  await page.dblclick("#start:enabled");
  await sees(page, ".game", /Our campaign[^]*Prophecy of Kings/);
  assert.equal((await (await server.post("games", server.key)).json()).length, 1);

  await click(page, ".game a", "Play as Ann");
  await sees(page, '[data-panel^="sheet"]', "Blue: The Nomad");
  await sees(page, '[data-panel="objectives"]', "first to 14");
  await click(page, ".top a");
  await sees(page, ".game", /Setup[^]*Ann/);
  await click(page, ".game .manage");
  await page.fill("#managing input", "Renamed");
  await page.keyboard.press("Enter");
  await sees(page, ".game h3", "Renamed");
  await click(page, "#remove");
  await click(page, "#remove", "Yes");
  await loses(page, ".game");
});

test("a mod's file is added and ticked, and bots alone can be watched", async (t) => {
  const server = await Server.open(t, ["tic-tac-toe"]);
  const page = await visit(browser, t, server.url);
  await page.selectOption("#seat-1", "greedy");
  const rules = 'name = "Cheering"\n[ability.cheer]\non = "before turn"\ndo = \'say "Hooray"\'';
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const dropped = new DataTransfer();
      dropped.items.add(new File([text], "cheering.toml"));
      return dropped;
    },
    mod("cheering", "tic-tac-toe", rules),
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await sees(page, "label:has(:checked)", "Cheering");
  await click(page, "#start:enabled");
  await click(page, ".game a", "Watch");
  await sees(page, "#log", "Hooray");
  await page.locator(".cell .mark").first().waitFor();
});
