// From an idea to a played, shared and printed mod, by forms alone, under the server and on the static site.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium, sees, take } from "./browser.js";
import { HOSTS, make, openTab, pick, press, settled, sharedText } from "./workshop.js";

const browser = await launchChromium();
after(() => browser.close());

const RED_DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";
const row = (page, name) => page.getByRole("group", { name, exact: true }).last();

for (const [where, open] of Object.entries(HOSTS)) {
  test(`a card is made, played, kept as a test, printed and sent to a friend (${where})`, async (t) => {
    const page = await open(browser, t);
    await make(page, "A new action card", "Gold <b>Rush</b>");
    await row(page, "What happens").getByLabel("How many").fill("7");
    await pick(page, "Add an effect", "Draw 1 action card");
    await settled(page);
    assert.equal(
      await page.getByRole("textbox", { name: "Its words" }).inputValue(),
      "Action: gain 7 trade goods, then draw 1 action card.",
    );
    await sees(page, ".meanings li", /7 trade goods/);

    await openTab(page, "Try");
    const [table] = await Promise.all([page.context().waitForEvent("page"), press(page, "Try Gold <b>Rush</b>")]);
    await take(table, "gold_b_rush_b");
    await sees(table, "#log", /gains 7 trade goods/);
    await page.bringToFront();
    await press(page, "Keep this moment as a test");
    await sees(page, '[role="status"]', "Kept as");
    await openTab(page, "Tests");
    await sees(page, '[role="status"]', "1 passed, 0 failed");
    await row(page, "What happens").getByLabel("How many").first().fill("6");
    await sees(page, '[role="status"]', "0 passed, 1 failed");
    await press(page, "↶ Undo");
    await sees(page, '[role="status"]', "1 passed, 0 failed");

    await openTab(page, "Card");
    const picture = (name, bytes) =>
      page.setInputFiles('figure [type="file"]', { name, mimeType: "image/png", buffer: bytes });
    await picture("broken.png", Buffer.from(RED_DOT, "base64").subarray(0, 30));
    await sees(page, '[role="alert"]', "broken.png is damaged");
    await picture("dot.png", Buffer.from(RED_DOT, "base64"));
    await page.locator('img.card[src*="image%2Fjpeg"]').waitFor();
    await openTab(page, "Print");
    await page.getByRole("button", { name: "Print 2 cards" }).waitFor();
    assert.equal((await page.pdf({ preferCSSPageSize: true })).toString("latin1").match(/\/Type \/Page\b/g).length, 2);

    await openTab(page, "Share");
    const links = await Promise.all(
      ["To edit it", "To play it"].map((name) => page.getByRole("textbox", { name }).inputValue()),
    );
    const friend = await open(browser, t);
    await friend.getByLabel("A link that a friend sent").waitFor();
    const own = friend.url();
    await friend.goto(own + new URL(links[0]).hash);
    await friend.getByAltText("Gold <b>Rush</b>").waitFor();
    await press(friend, "Open it in the workshop");
    await friend.locator('img.card[src*="image%2Fjpeg"]').waitFor();
    assert.equal(await row(friend, "What happens").getByLabel("How many").first().inputValue(), "7");
    await friend.goto(own + new URL(links[1]).hash);
    await press(friend, "Play with it");
    await friend.locator('[value="gold-b-rush-b"]:checked').waitFor({ state: "attached" });
  });

  test(`a technology, an objective, an agenda, a unit and a faction need no typed rule (${where})`, async (t) => {
    const page = await open(browser, t);
    const add = async (what, name) => (await press(page, "+ Add something"), make(page, what, name));
    await make(page, "A new technology", "Drives");
    await pick(page, "When", "Your Cruisers have +1 move");
    await pick(page, "Ship", "Carrier");

    await add("A new public objective", "Hoard");
    await pick(page, "Condition", "Have at least 3 trade goods");
    await row(page, "Spend influence").getByRole("spinbutton").fill("2");

    await add("A new agenda that takes effect once", "Levy");
    await pick(page, "If For wins: who", "For, each who voted for it:");
    await pick(row(page, "If For wins"), "Effect", "Gain 2 command tokens");

    await add("A new sort of ship, which everyone can build", "Corvette");
    await row(page, "Move").getByRole("spinbutton").fill("3");

    await add("A new faction, with a home, a flagship and an ability", "Void Monks");
    await press(page, "One more Carrier");
    await pick(page, "When", "After you activate a system");
    await pick(page, "Effect", "Your ships have +1 move in this tactical action");
    await pick(page, "Add a cost", "Spend 1 trade good");
    await pick(page, "How often", "Only once in each round");

    const text = await sharedText(page);
    await sees(page, ".good", "no mistakes");
    for (const written of [
      'text = "Your Carriers have +1 move."',
      'if = "ship.type.unit_type == carrier"',
      'text = "Have at least 3 trade goods. Spend 2 influence."',
      "for player in voters(verdict.in_favour) {\n  gain_tokens(player, 2)\n}",
      "move = 3",
      "carrier = 3",
      'pay = "spend(you, trade_goods = 1)"',
      "[lasting.faster]",
    ]) {
      assert.ok(text.includes(written), `${written} is not in\n${text}`);
    }
    await openTab(page, "Try");
    const [table] = await Promise.all([page.context().waitForEvent("page"), press(page, "Try Void Monks")]);
    await table.locator("[data-option]", { hasText: "Tolls" }).waitFor();
  });
}

for (const [where, open] of Object.entries(HOSTS)) {
  test(`a card is measured, Stop keeps the games so far, and a battle has a form (${where})`, async (t) => {
    const page = await open(browser, t);
    await make(page, "A new action card", "Gold Rush");
    await openTab(page, "Measure");
    await pick(page, "Players", "3 players");
    await press(page, "Measure it");
    await sees(page, '[role="status"]', /[2-9] games each way/);
    await press(page, "Stop");
    await sees(page, ".verdict b", "Gold Rush");
    await page.locator("svg.standing").waitFor();

    await page.getByText("Battle: work out the odds").click();
    await pick(page, "Add to Attacker", "War Sun");
    await pick(page, "Add to Defender", "Carrier");
    await pick(page, "Place", "Space");
    await press(page, "Work it out");
    await sees(page, ".shares tr", /Attacker wins.*100%/);
  });
}

test("a phrase that is dropped leaves nothing behind, and a reload loses no change", async (t) => {
  const page = await HOSTS.server(browser, t);
  await make(page, "A new action card", "Dash");
  await pick(page, "Add an effect", "Your ships have +1 move in this tactical action");
  assert.match(await sharedText(page), /lasting\.faster/);
  await row(page, "What happens").getByRole("button").last().click();
  assert.doesNotMatch(await sharedText(page), /faster/);

  await page.route("**/workshop/edit", () => {}, { times: 1 });
  await page.getByRole("textbox", { name: "Its words" }).fill("Typed in a hurry.");
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  assert.match(await sharedText(page), /Typed in a hurry/);
});
