// Dresses a line of text: players get their emblems, cards their text on hover, and dice their faces.

import { el } from "./dom.js";
import { emblem, seatColour } from "./seats.js";
import { describe } from "./tooltip.js";

/** @type {Map<string, string>} */
let glossary = new Map();
/** @type {string[]} */
let players = [];
let pattern = /(?!)/u;

/**
 * @param {Record<string, string>} entries The text of everything that has a name, whether or not it is in play.
 * @param {string[]} names The players.
 */
export function learnWords(entries, names) {
  glossary = new Map(Object.entries(entries));
  players = names;
  const words = [...names, ...glossary.keys()].filter(Boolean).sort((a, b) => b.length - a.length);
  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  pattern = new RegExp(String.raw`(\[\d+\*?\]|(?<![\p{L}\d])(?:${escaped.join("|") || "(?!)"})(?![\p{L}\d]))`, "u");
}

/**
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function prose(text) {
  return text.split(pattern).map((part, index) => (index % 2 === 0 ? part : dressed(part)));
}

/** @param {string} text */
export function withDice(text) {
  return text.split(/(\[\d+\*?\])/).map((part, index) => (index % 2 === 0 ? part : die(part)));
}

/** @param {string} word */
function dressed(word) {
  const seat = players.indexOf(word) + 1;
  if (seat > 0) {
    const name = el("b", { class: "player" }, emblem(seat), word);
    name.style.color = seatColour(seat);
    return name;
  }
  const text = glossary.get(word);
  return text === undefined ? die(word) : describe(el("span", { class: "term" }, word), { title: word, lines: [text] });
}

/** @param {string} word */
function die(word) {
  const [face, succeeded] = [word.replace(/\D/g, ""), word.includes("*")];
  return el("span", { class: succeeded ? "die success" : "die", role: "img", "aria-label": succeeded ? `${face}, a success` : face }, face);
}
