// Waiting for reactions, standing orders, and deals.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { click, clicksFor, launchChromium, loses, sees, take, visit } from "./browser.js";
import { launchWith, playUntil } from "./server.js";

const browser = await launchChromium();
after(() => browser.close());

const PREPARED = `[ability.prepare]
on = "after setup"
do = '''
for p in seats { p.commodities = 3 }
move first(c in action_deck where c.name == 'Mining Initiative') to seats[1].hand
move first(c in action_deck where c.name == 'Sabotage') to seats[2].hand
move first(c in action_deck where c.name == 'Morale Boost') to seats[3].hand
'''`;

/** Three people, at Red's turn. Blue holds Sabotage, and Red is Hacan, who can trade with anyone. */
async function table(t, order = {}) {
  const sets = ["factions=hacan,sol,letnev"];
  const seats = await launchWith(t, PREPARED, { ruleset: "ti4", seats: ["human", "human", "human"], sets, ...order });
  for (let seat; (seat = await playUntil(seats, /^Your turn/)) !== seats[0];)
    await seat.choose(seat.state.decision.options.find(({ id }) => id === "tactical").id);
  return Promise.all(seats.map((seat) => visit(browser, t, seat.link)));
}

test("a card makes everyone wait alike, its holder is told loudly, and the clock can be stopped", async (t) => {
  const [red, blue, green] = await table(t, { clock: 60 });
  await click(blue, "#open-orders");
  await click(blue, '#standing li:has-text("Ceasefire") button', "Never");
  await blue.keyboard.press("Escape");
  await sees(blue, "#orders .order", "Ceasefire");

  await click(red, "#decision .option", "Mining Initiative");
  await click(red, ".needed .option", "Hercant");
  await sees(red, "#waiting", /Blue and Green/);
  await sees(blue, "#decision.loud .option", "Sabotage");
  await green.locator("#decision .pass").waitFor();
  assert.equal(await green.locator("#decision.loud, #decision .option").count(), 0);
  assert.doesNotMatch(await blue.textContent("#prompt"), /"|resolve action card/);
  await click(green, "#hold");
  await sees(red, "#clock", /stopped by\s*Green/);
  await take(green, "decline");
  await click(blue, "#decision .option", "Sabotage");
  await sees(red, "#log", "Blue plays Sabotage");
  await click(blue, "#orders .order button");
  await loses(blue, "#orders .order");
});

test("a swap takes the proposer 4 clicks, and a changed number in a counter-offer 3", async (t) => {
  const [red, blue] = await table(t, { pace: "slow" });
  await click(red, '[data-option="deal"]');
  await click(red, "#decision .option", "Blue");
  await click(red, '[aria-label="One more: Commodities"]');
  await click(red, "#plan-cancel");
  await sees(red, "#prompt", "Your turn");
  assert.doesNotMatch(await blue.textContent("#page"), /offers/, "a cancelled deal is never seen");

  const proposing = await clicksFor(red, async () => {
    await click(red, '[data-option="deal"]');
    await click(red, "#decision .option", "Blue");
    await click(red, ".terms button", "Swap 3");
    await click(red, "#confirm");
  });
  assert.equal(proposing, 4);
  await sees(blue, "#prompt", /Red offers 3 commodities, for 3 commodities/);
  const countering = await clicksFor(blue, async () => {
    await click(blue, '[data-option="counter"]');
    await click(blue, '.sheet:has(h2:text("You give")) [aria-label="One fewer: Commodities"]');
    await click(blue, "#confirm");
  });
  assert.equal(countering, 3);
  await sees(red, "#prompt", /Blue offers 2 commodities, for 3 commodities/);
  await take(red, "accept");
  await sees(red, "#own .counters li", /Trade goods\s*2/);
});

test("a seat opens a deal in another's turn, and holds nobody up until it sends it", async (t) => {
  const [red, blue] = await table(t, { pace: "slow" });
  await click(blue, '[data-option="deal"]');
  await click(blue, "#decision .option", "Red");
  await click(blue, '.sheet:has(h2:text("You give")) [aria-label="One more: Commodities"]');
  await blue.selectOption('.sheet:has(h2:text("Red gives")) [data-term="pledge"] select', { index: 1 });
  await click(blue, ".needed .option", "2");
  await sees(blue, ".sheet small", /Red gives a promise to pay 2/);
  await sees(red, "#prompt", "Your turn");
  await click(blue, "#confirm:enabled");
  await sees(red, "#prompt", /Blue offers 1 commodity, for a promise/);
  await take(red, "refuse");
  await sees(red, "#prompt", "Your turn");
});
