// Each seat's colour, and the emblem that tells it apart without colour.

import { svg } from "./dom";

/** A seat with one of these names takes that colour. The others take those that are left, in this order. */
const COLOURS = new Map([
  ["red", "#ff6259"],
  ["blue", "#55a9ff"],
  ["green", "#52d67f"],
  ["yellow", "#ffd84a"],
  ["purple", "#bd8cff"],
  ["orange", "#ff9f45"],
  ["pink", "#ff92cf"],
  ["cyan", "#4fe0dc"],
  ["black", "#9aa3b5"],
  ["white", "#f4f6fb"],
]);

const EMBLEMS = [
  "M-40 0a40 40 0 1 0 80 0a40 40 0 1 0-80 0Z",
  "M-36-36H36V36H-36Z",
  "M0-46 46 38H-46Z",
  "M0-50 50 0 0 50-50 0Z",
  "M0-50 14-16 50-14 22 10 31 46 0 26-31 46-22 10-50-14-14-16Z",
  "M-15-45H15V-15H45V15H15V45H-15V15H-45V-15H-15Z",
  "M-46-16H46V16H-46Z",
  "M-42-42H42L8 0 42 42H-42L-8 0Z",
];

let colours: string[] = [];
let names: string[] = [];

/** @param ids The seats' names in the rules. */
export function coloursOf(ids: string[]) {
  const spare = [...COLOURS].filter(([name]) => !ids.includes(name)).map(([, colour]) => colour);
  return ids.map((id) => COLOURS.get(id) ?? spare.shift() ?? "#c5cde0");
}

export function assignColours(ids: string[]) {
  colours = coloursOf(ids);
}

export function assignNames(players: string[]) {
  names = players;
}

export const seatColour = (seat: number) => colours[seat - 1] ?? "#c5cde0";

export const seatName = (seat: number) => names[seat - 1] ?? `Seat ${seat}`;

export const emblemPath = (seat: number) => EMBLEMS[(seat - 1) % EMBLEMS.length];

/**
 * A seat's emblem, to stand in a line of text.
 * @param named Whether it says more than the words beside it.
 */
export function emblem(seat: number, named: boolean = false) {
  const role = named ? { role: "img", "aria-label": seatName(seat) } : { "aria-hidden": "true" };
  return svg(
    "svg",
    { class: "icon", viewBox: "-55 -55 110 110", ...role },
    svg("path", { d: emblemPath(seat), fill: seatColour(seat) }),
  );
}

const PLAYERS = new Map([
  ["human", "A person"],
  ["greedy", "A quick bot"],
  ["search", "A careful bot"],
  ["random", "A random bot"],
]);

/** Who can have a seat, in words. */
export const playerName = (player: string) => PLAYERS.get(player) ?? `Bot: ${player}`;
