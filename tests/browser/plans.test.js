// Plans in Twilight Imperium: put together, changed, warned about and confirmed once.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, click, clicksFor, confirm, launchChromium, loses, sees, settled, visit } from "./browser.js";
import { launchWith, playUntil } from "./server.js";

const browser = await launchChromium();
after(() => browser.close());

const SOL = { ruleset: "ti4", seats: ["human", "greedy", "greedy"], sets: ["factions=sol,hacan,letnev"] };
const TURN = /^Your turn/;
const atSetup = (effect) => `[ability.prepare]\non = "after setup"\ndo = '''\nlet red = seats[1]\n${effect}\n'''\n`;

const option = (id) => `#decision [data-option="${id}"]`;
const SYSTEM = '[data-form^="choose_active_system"] .option';
const ship = (page, name) => click(page, '[data-form="moving"] .face', name);
const counts = (page, form) => page.locator(`[data-form^="${form}"] output`).allTextContents();

async function atTurn(t, rules, device) {
  const [red] = await launchWith(t, rules, SOL);
  await playUntil([red], TURN);
  return [red, await visit(browser, t, red.link, device)];
}

test("five ships and their cargo move in 8 clicks, and the plan is taken back and changed as one", async (t) => {
  const [red, page] = await atTurn(t, atSetup("red.fleet_pool = 6\nplace_units(red, unit_type.cruiser, 2, red.home)"));
  const { version } = await red.refresh();
  const clicks = await clicksFor(page, async () => {
    await click(page, option("tactical"));
    await sees(page, "summary", "Out of reach");
    await click(page, SYSTEM, "Carrier");
    for (const name of ["Carrier", "Carrier", "Destroyer", "Cruiser", "Cruiser"]) await ship(page, name);
    await page.locator(".arrows path").waitFor();
    assert.equal((await red.refresh()).version, version, "nothing has happened yet");
    await confirm(page);
  });
  assert.equal(clicks, 8);
  await sees(page, "#log p", "Red lands 5");
  assert.equal(await page.locator("#log p", { hasText: "Red moves" }).count(), 5);

  await click(page, "#take-back");
  await page.locator('[data-form="moving"]').waitFor();
  await loses(page, "#log p", "Red moves");
  const loaded = await counts(page, "cargo");
  await click(page, '[data-form^="cargo"] [aria-label^="One fewer"]:enabled');
  assert.notDeepEqual(await counts(page, "cargo"), loaded);
  await click(page, "#plan-back");
  assert.deepEqual(await counts(page, "cargo"), loaded);
  await click(page, "#plan-cancel");
  await click(page, option("tactical"));
  await click(page, SYSTEM, "Carrier");
  assert.equal(await clicksFor(page, () => click(page, ".link.all")), 1);
  assert.deepEqual((await counts(page, "moving")).sort(), ["2/2", "2/2"]);
});

test("a double click or a double tap is one action", async (t) => {
  const [red, page] = await atTurn(t, "");
  const phone = await visit(browser, t, red.link, PHONE);
  await page.dblclick(option("tactical"), { delay: 120 });
  const { x, y } = await phone.locator(option("tactical")).boundingBox();
  await phone.touchscreen.tap(x + 20, y + 10);
  await phone.touchscreen.tap(x + 22, y + 12);
  for (const each of [page, phone]) {
    await each.locator(SYSTEM).first().waitFor();
    await settled(each);
    assert.ok(await each.isDisabled("#confirm"), "no system has been picked");
  }
  assert.match((await red.refresh()).decision.prompt, TURN);
});

test("a rift, a system out of reach and the fleet limit are warned of first", async (t) => {
  const [, page] = await atTurn(t, '[patch.system.tile_1]\nanomalies = ["gravity_rift"]');
  await click(page, option("tactical"));
  await click(page, "summary", "Out of reach");
  await click(page, SYSTEM, /systems from your .*, which moves/);
  await sees(page, ".cautions", "No ship of yours can get there");
  await click(page, SYSTEM, "Carrier");
  await sees(page, '[data-form="moving"] .caution', "may be lost");
  await ship(page, "Destroyer");
  await sees(page, ".cautions", "The Destroyer may be lost");
  await sees(page, "#confirm", "Confirm anyway");

  await click(page, '[data-form="moving"] .link', "Clear");
  await click(page, '[data-form="choose_active_system"] .link', "Change");
  await click(page, SYSTEM, "You can produce here");
  await sees(page, ".cautions", "You produce nothing");
  const units = page.locator('[data-form="order"] .counter');
  assert.ok((await units.count()) >= 6);
  await click(page, '[data-form="order"] .face', "Destroyer");
  await sees(page, ".cautions", "over your fleet limit");
});

test("a purchase is a basket with its bill, and its payment is filled in", async (t) => {
  const [, page] = await atTurn(t, atSetup("red.trade_goods = 5"));
  await click(page, option("tactical"));
  await click(page, SYSTEM, "You can produce here");
  const box = await page.locator(".forms").boundingBox();
  for (const unit of await page.locator('[data-form="order"] .counter').all()) {
    const { y, height } = await unit.boundingBox();
    assert.ok(y + height <= box.y + box.height + 1, "every unit is in sight at 1366 by 650");
  }
  for (let count = 0; count < 4; count += 1) await click(page, '[data-form="order"] [aria-label^="One more: Spec"]');
  await sees(page, '[data-form="order"] .tally', /4 of 6\s*2 of 9 resources/);
  await sees(page, '[data-form^="payment"] .picked', "Jord");
  await click(page, '[data-form^="payment"] .face', "2 trade goods");
  await loses(page, '[data-form^="payment"] .picked', "Jord");
  await confirm(page);
  await sees(page, "#log p", "Red produces 4");
  await sees(page, "#own .counters li", /Trade goods\s*3/);
});

test("a fight has odds before it, and a view with dice and a result", async (t) => {
  const rival = `let near = first(s in game.board where distance(s, red.home, move_links(red)) == 1 and not any(s.anomalies))
place_units(seats[2], unit_type.cruiser, 2, near)`;
  const [red, page] = await atTurn(t, atSetup(rival));
  await click(page, option("tactical"));
  await click(page, `${SYSTEM}:below(h3:text("Held by others"))`);
  await click(page, ".link.all");
  await sees(page, ".odds", /Space combat.*You hold it \d+%/);
  await confirm(page);
  await sees(page, "#scene", /Combat at[^]*Red attacks[^]*Blue defends/);
  await playUntil([red], /^(?!.*(hit|etreat|react))/);
  await page.locator('#scene .roll[aria-label*="needing 7"]').first().waitFor();
  await sees(page, "#scene", /wins the combat|draw/);
});

test("a number's key picks that number", async (t) => {
  const rules = `[ability.count]\non = "before turn"\ndo = '''let picked = ask player "How many?" from 0 to 4\nsay "Picked {picked}"'''`;
  const [red] = await launchWith(t, rules, { ruleset: "pig", seats: ["human", "greedy"] });
  const page = await visit(browser, t, red.link);
  await sees(page, "#prompt", "How many?");
  await page.keyboard.press("3");
  await sees(page, "#log p", "Picked 3");
});

test("on a phone a tap shows a card, and only its button plays it", async (t) => {
  const hand = "move first(c in action_deck where c.name == 'Mining Initiative') to red.hand";
  const [red, phone] = await atTurn(t, atSetup(hand), PHONE);
  await click(phone, ".parts button", "You");
  await click(phone, ".handle");
  assert.ok((await phone.locator("#decision").boundingBox()).height < 60, "the decision folds away");
  await click(phone, "#own .target", "Mining Initiative");
  await sees(phone, "#card", "trade goods");
  assert.match((await red.refresh()).decision.prompt, TURN);
  await click(phone, "#card .primary");
  await phone.locator("#log p", { hasText: "Red plays Mining Initiative" }).waitFor({ state: "attached" });
});
