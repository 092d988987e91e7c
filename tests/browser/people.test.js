// Several people at one table: going back by consent, names, chat, spectators and being called back.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { answering, click, launchChromium, loses, sees, visit } from "./browser.js";
import { Server } from "./server.js";

const browser = await launchChromium();
after(() => browser.close());

const MARKUP = "<img src=x id=planted>";

async function twoAt(t, order = {}) {
  const server = await Server.open(t);
  const seats = await server.launch({ ruleset: "tic-tac-toe", seats: ["human", "human"], ...order });
  return [await visit(browser, t, seats[0].link), await visit(browser, t, seats[1].link), server, seats];
}

const play = (page) => answering(page, () => click(page, ".cell.target"));
const marks = (page, count) =>
  page.waitForFunction((n) => document.querySelectorAll(".cell .mark").length === n, count);

test("a seat takes back alone until another has answered, then by consent, and can put it back", async (t) => {
  const [first, second] = await twoAt(t, { names: ["Ann", "Bo"] });
  await sees(second, "#waiting", "Ann");
  await play(first);
  await play(second);
  await play(first);
  await marks(second, 3);
  await first.dblclick("#take-back", { delay: 100 });
  await marks(second, 2);
  assert.equal(await first.locator("dialog").count(), 0, "a double click takes back once");

  for (const reply of ["Refuse", "Agree"]) {
    await click(first, "#take-back");
    await click(first, "#back .past button");
    await sees(second, "#proposal", "Ann");
    await marks(second, 2);
    await click(second, "#proposal button", reply);
    await loses(first, "#proposal");
  }
  await marks(second, 0);
  await sees(second, "#log .aside", "Ann");
  await click(first, "#further-back");
  await click(first, "#restore");
  await click(second, "#proposal button", "Agree");
  await marks(first, 3);
});

test("names and chat stay text, and a spectator hears nothing private", async (t) => {
  const [first, second, server] = await twoAt(t);
  const [{ spectator }] = await (await server.post("games", server.key)).json();
  const watcher = await visit(browser, t, `${server.url.origin}/play.html#${spectator}`);
  await click(first, "#you");
  await first.fill("#seat input", MARKUP);
  await first.keyboard.press("Enter");
  await sees(second, "#waiting", MARKUP);

  await click(first, "#open-chat");
  for (const [to, text] of [
    ["2", "just for you"],
    ["0", `hello ${MARKUP}`],
  ]) {
    await first.selectOption(".say select", to);
    await first.fill(".say input", text);
    await first.press(".say input", "Enter");
    await sees(first, "#chat", text);
  }
  await sees(second, "#open-chat .badge", "2");
  for (const page of [second, watcher]) {
    await click(page, "#open-chat");
    await sees(page, "#chat", `hello ${MARKUP}`);
    assert.equal(await page.locator("#planted").count(), 0);
    assert.equal(await page.locator("#chat p", { hasText: "just for you" }).count(), page === second ? 1 : 0);
  }
  await play(first);
  await marks(watcher, 1);
  assert.equal(await watcher.locator(".target, .say, #take-back").count(), 0);
});

test("a seat that is needed and not looking is notified, and can be left to a bot", async (t) => {
  const [first, second] = await twoAt(t);
  await second.locator(".cell").first().waitFor();
  await second.evaluate(() => {
    document.hasFocus = () => false;
    window.Notification = class {
      static permission = "granted";
      constructor(title, { body }) {
        window.notified = body;
      }
      close() {}
    };
  });
  await play(first);
  await second.waitForFunction(() => window.notified && document.title.includes("Your move"));
  await click(second, "#you");
  await click(second, "#seat button", "A quick bot");
  await marks(first, 2);
  await second.keyboard.press("Escape");
  await click(second, "#decision button", "Take my seat back");
  await play(first);
  await play(second);
});
