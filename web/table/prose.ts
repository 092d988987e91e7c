// Dresses a line of text: players get their emblems, cards their text on hover, and dice their faces.

import { el } from "../shared/dom";
import { emblem, seatColour } from "../shared/seats";
import { describe } from "../shared/tooltip";

let glossary: Map<string, string> = new Map();
let players: string[] = [];
let pattern = /(?!)/u;

/**
 * @param entries The text of everything that has a name, whether or not it is in play.
 * @param names The players.
 */
export function learnWords(entries: Record<string, string>, names: string[]) {
  glossary = new Map(Object.entries(entries));
  players = names;
  const words = [...names, ...glossary.keys()].filter(Boolean).sort((a, b) => b.length - a.length);
  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  pattern = new RegExp(String.raw`(\[\d+\*?\]|(?<![\p{L}\d])(?:${escaped.join("|") || "(?!)"})(?![\p{L}\d]))`, "u");
}

export function prose(text: string): (Node | string)[] {
  return text.split(pattern).map((part, index) => (index % 2 === 0 ? part : dressed(part)));
}

export function withDice(text: string) {
  return text.split(/(\[\d+\*?\])/).map((part, index) => (index % 2 === 0 ? part : die(part)));
}

function dressed(word: string) {
  const seat = players.indexOf(word) + 1;
  if (seat > 0) {
    const name = el("b", { class: "player" }, emblem(seat), word);
    name.style.color = seatColour(seat);
    return name;
  }
  const text = glossary.get(word);
  return text === undefined ? die(word) : describe(el("span", { class: "term" }, word), { title: word, lines: [text] });
}

function die(word: string) {
  const [face, succeeded] = [word.replace(/\D/g, ""), word.includes("*")];
  return el(
    "span",
    { class: succeeded ? "die success" : "die", role: "img", "aria-label": succeeded ? `${face}, a success` : face },
    face,
  );
}
