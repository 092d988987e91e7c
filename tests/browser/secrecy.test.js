// Reads all that the server sends to each seat, and looks in it for what only other seats may know.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Server, nextToDecide, plainAnswer } from "./server.js";

const DECISIONS = 130;
const ORDER = { ruleset: "ti4", seats: ["human", "human", "human"], sets: ["factions=sol,hacan,letnev"] };
const FULL_HANDS = `
[mod]
id = "full-hands"
for = "ti4"

[ability.full_hands]
on = "after setup"
do = "for p in players { draw_action_cards(p, 4) }"
`;

function hand(seat) {
  const marks = seat.state?.view?.panels.find((panel) => panel.id === "hand")?.marks ?? [];
  return marks.filter((mark) => /^(Secret|Action)/.test(mark.group));
}

function cells(seat) {
  return seat.state?.view?.boards[0].cells ?? [];
}

function found(text, words) {
  return words.filter(
    (word) => word && new RegExp(String.raw`(?<![\w-])${word.replace(/[^\w ]/g, "\\$&")}(?![\w-])`).test(text),
  );
}

/** The ids and names of the tiles and planets that others see, where a seat has seen nothing. */
function unexplored(seat, seats) {
  const blanks = cells(seat).filter((cell) => cell.id.startsWith("hidden"));
  const seen = seats
    .flatMap(cells)
    .filter((cell) => !cell.covered && blanks.some(({ x, y }) => x === cell.x && y === cell.y));
  // A planet's card lies on its owner's sheet, which may be in sight.
  const planets = seen.flatMap((cell) =>
    cell.marks.filter((mark) => mark.shape === "ball" && !mark.owner && mark.about !== "mecatol_rex"),
  );
  return [...seen.map((cell) => cell.id), ...planets.flatMap((mark) => [mark.about, mark.label])];
}

for (const mods of [[], ["fog-of-war"]]) {
  test(`no seat is sent what another hides, with mods [${mods}]`, async (t) => {
    const server = await Server.open(t, ["ti4", "--mod", "./full-hands.toml"], { "full-hands.toml": FULL_HANDS });
    const seats = await server.launch({ ...ORDER, mods: ["./full-hands.toml", ...mods] });
    /** The cards that each seat has held, or that have left a hand and so may be known to all. */
    const known = seats.map(() => new Set());
    let before = seats.map(hand);
    const [cards, places] = [new Set(), new Set()];

    for (let count = 0; count < DECISIONS; count += 1) {
      const decider = await nextToDecide(seats);
      assert.ok(decider);
      const hands = seats.map(hand);
      const gone = before.flatMap((held, index) =>
        held.filter(
          ({ label }) =>
            [held, hands[index]]
              .map((each) => each.filter((card) => card.label === label).length)
              .reduce((a, b) => a - b) > 0,
        ),
      );
      before = hands;
      for (const [index, seat] of seats.entries()) {
        for (const card of [...gone, ...hands[index]]) known[index].add(card.label);
        const hidden = hands.flat().filter((card) => !known[index].has(card.label));
        const fogged = unexplored(seat, seats);
        if (seat === decider) await seat.ask("why", { question: "" });
        const secrets = [...hidden.flatMap((card) => [card.label, card.about]), ...fogged];
        const traffic = seat.traffic.splice(0).join("\n");
        assert.deepEqual(found(traffic, secrets), [], `seat ${index + 1}, before decision ${count}`);
        assert.equal(
          found(
            traffic,
            hands[index].map((card) => card.label),
          ).length,
          hands[index].length,
          "the search finds a seat's own cards",
        );
        hidden.forEach((card) => cards.add(card.label));
        fogged.forEach((word) => places.add(word));
      }
      await decider.choose(plainAnswer(decider.state));
    }
    assert.ok(cards.size >= 12, `${cards.size} cards were looked for`);
    assert.equal(places.size >= 20, mods.length > 0, `${places.size} places were looked for`);
  });
}

test("the briefing, and `why` about a card, are the same whoever holds it", async (t) => {
  const server = await Server.open(t);
  const games = [await server.launch({ ...ORDER, seed: 1 }), await server.launch({ ...ORDER, seed: 2 })];
  for (const seats of games) {
    // Until somebody holds a card, and the seats are not all being asked at once.
    const goesOn = (seat) => hand(seat).length === 0 || seats.filter(({ state }) => state.decision).length > 1;
    for (let seat; (seat = await nextToDecide(seats)) && goesOn(seat);) await seat.choose(plainAnswer(seat.state));
  }
  const briefings = await Promise.all(
    games.flat().map(async (seat) => ({ ...JSON.parse((await seat.ask("about")).text), game: "" })),
  );
  for (const briefing of briefings) assert.deepEqual(briefing, briefings[0]);

  const holder = games[0].find((seat) => hand(seat).length > 0);
  const card = holder && hand(holder)[0].about;
  assert.ok(card);
  const others = games
    .flat()
    .filter((seat) => !seat.state?.decision && !hand(seat).some(({ about }) => about === card));
  const replies = await Promise.all(others.map((seat) => seat.ask("why", { question: card })));
  assert.ok(replies.length >= 3);
  for (const reply of replies) assert.deepEqual(reply, replies[0]);
});
