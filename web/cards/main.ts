// The script of the page that `houserule cards` writes.

import { deckFacts, saveDeck } from "../shared/decks";
import type { DeckPicture } from "../shared/protocol";

function button(text: string, onclick: () => unknown) {
  return Object.assign(document.createElement("button"), { textContent: text, onclick });
}

const place = document.getElementById("decks");
place?.append(
  button("Print", () => print()),
  Object.assign(document.createElement("h2"), { textContent: "For Tabletop Simulator" }),
);
for (const deck of JSON.parse(place?.dataset.decks ?? "[]") as DeckPicture[]) {
  const row = document.createElement("p");
  row.append(
    button("Save the faces", () => saveDeck(deck, "face")),
    button("Save the back", () => saveDeck(deck, "back")),
    `${deck.name}. ${deckFacts(deck)}.`,
  );
  place?.append(row);
}
