// All that is chosen for a new game. The browser keeps it, so a reload forgets nothing.

import type { Catalogue, Launch, LaunchForm, Package } from "../shared/protocol";
import { recall, remember } from "../shared/stored";

export type SeatSetup = {
  player: string;
  name: string;
  /** By setting, this seat's item of a list that has one for each seat. */
  picks: Record<string, string>;
};

export type Setup = {
  ruleset: string;
  mods: string[];
  /** The settings that differ from the rules', as `--set` would take them. */
  settings: Record<string, string>;
  /** Further changes, a line each. */
  typed: string;
  /** None until the ruleset has said how many there are. */
  seats: SeatSetup[];
  seed: string;
  title: string;
  pace: "live" | "slow";
};

export function blankSetup(ruleset: string): Setup {
  return { ruleset, mods: [], settings: {}, typed: "", seats: [], seed: "", title: "", pace: "live" };
}

/** What the address asks for; else what the command line names, if that is new; else what was last chosen. */
export function firstSetup({ chosen, rulesets }: Catalogue, asked: URLSearchParams): Setup {
  const kept = { ...blankSetup(chosen.ruleset), ...recall<Partial<Setup>>("setup", {}) };
  const isNew = JSON.stringify(recall("chosen", chosen)) !== JSON.stringify(chosen) || !recall("setup", null);
  remember("chosen", chosen);
  const ruleset = rulesets.find(({ id }) => id === asked.get("ruleset"))?.id;
  if (ruleset)
    return { ...blankSetup(ruleset), seats: kept.ruleset === ruleset ? kept.seats : [], mods: asked.getAll("mod") };
  if (!isNew && rulesets.some(({ id }) => id === kept.ruleset)) return kept;
  return { ...blankSetup(chosen.ruleset), mods: chosen.mods, typed: chosen.sets.join("\n") };
}

/** As many seats as these, each as it was if there was one. */
export function seated(seats: SeatSetup[], count: number) {
  const fresh = (index: number) => ({ player: index === 0 ? "human" : "greedy", name: "", picks: {} });
  return Array.from({ length: count }, (_, index) => seats[index] ?? fresh(index));
}

/** Brings a set-up in line with the rules: their number of seats, and only the settings that they have. */
export function fitted(setup: Setup, form: LaunchForm): Setup {
  const count = Math.min(Math.max(setup.seats.length || form.usual, form.least), form.seats.length);
  const settingOf = (id: string) => form.settings.find((setting) => setting.id === id);
  const settings = Object.fromEntries(Object.entries(setup.settings).filter(([id]) => settingOf(id)));
  const isOffered = ([id, item]: [string, string]) => settingOf(id)?.choices.some((choice) => choice.id === item);
  const seats = seated(setup.seats, count).map((seat) => ({
    ...seat,
    picks: Object.fromEntries(Object.entries(seat.picks).filter(isOffered)),
  }));
  // A typed line that a field can show goes into that field.
  const typed = setup.typed.split("\n").filter((line) => {
    const [, id = "", value = ""] = /^\s*(\w+)\s*=(.*)$/.exec(line) ?? [];
    const items = value.split(",").map((item) => item.trim());
    if (!settingOf(id)) return true;
    if (!settingOf(id)?.per_seat) settings[id] = value.trim();
    else if (items.length > count || !items.every((item) => isOffered([id, item]))) return true;
    else items.forEach((item, index) => (seats[index].picks[id] = item));
    return false;
  });
  return { ...setup, settings, seats, typed: typed.join("\n") };
}

export function launchOf({ ruleset, mods, settings, typed, seats, seed }: Setup, offered: Package[]): Launch {
  const perSeat = [...new Set(seats.flatMap(({ picks }) => Object.keys(picks).filter((id) => picks[id])))];
  const list = (id: string) =>
    seats
      .map(({ picks }) => picks[id] ?? "")
      .join(",")
      .replace(/,+$/, "");
  return {
    ruleset,
    mods: mods.filter((id) => offered.some((each) => each.id === id)),
    sets: [
      ...Object.entries(settings).map(([id, value]) => `${id}=${value}`),
      ...perSeat.map((id) => `${id}=${list(id)}`),
      ...typed.split("\n").flatMap((line) => line.trim() || []),
    ],
    seats: seats.length > 0 ? seats.map(({ player }) => player) : undefined,
    seed: /^\d{1,15}$/.test(seed) ? Number(seed) : undefined,
  };
}
