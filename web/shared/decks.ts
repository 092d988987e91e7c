// Saves decks as the pictures that Tabletop Simulator imports.

import { download } from "./files";
import type { DeckPicture } from "./protocol";

export function svgAddress(svg: string) {
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
}

/** What Tabletop Simulator asks when a deck is imported. */
export function deckFacts(deck: DeckPicture) {
  return `Width ${deck.columns}, height ${deck.rows}, number ${deck.cards}${deck.sideways ? ", sideways" : ""}`;
}

export async function saveDeck(deck: DeckPicture, side: "face" | "back") {
  const picture = new Image();
  picture.src = svgAddress(deck[side]);
  await picture.decode();
  const canvas = document.createElement("canvas");
  canvas.width = deck.cell[0] * (side === "face" ? deck.columns : 1);
  canvas.height = deck.cell[1] * (side === "face" ? deck.rows : 1);
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  const name = `${deck.name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}-${side}.png`;
  canvas.toBlob((png) => png && download(name, png), "image/png");
}
