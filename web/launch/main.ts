// The host's page: picks the rules and the seats, checks them as they change, and starts games.

import "../shared/base.css";
import "./launch.css";
import { call, explain, hostKey, keepHostKey } from "../shared/api";
import { byId, el, show } from "../shared/dom";
import { drawGame } from "./games";
import { drawChanges, drawProblems } from "../shared/problems";
import { assignColours, emblem } from "../shared/seats";
import { drawSetting } from "./settings";

import type { Catalogue, Form, Package, Verdict } from "../shared/types";

const form = byId("launch") as HTMLFormElement;
const start = byId("start") as HTMLButtonElement;
const finder = byId("find-mod") as HTMLInputElement;
let catalogue: Catalogue;
const edits: Map<string, string> = new Map();
/** Who plays each seat, or none until the ruleset has said how many there are. */
let seats: string[] | undefined;
/** Whether the ruleset or its mods have changed since the settings were drawn. */
let isStale = true;
let checks = 0;
let timer = 0;

const values = (name: string) => new FormData(form).getAll(name).map(String);

function order() {
  const typed = values("sets")[0]
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const sets = [...[...edits].map(([id, value]) => `${id}=${value}`), ...typed];
  return { ruleset: values("ruleset")[0], mods: values("mod"), sets, seats };
}

function card(type: string, name: string, each: Package, checked: boolean) {
  return el(
    "label",
    { class: "card" },
    el("input", { type, name, value: each.id, checked }),
    el(
      "span",
      {},
      el("b", {}, each.name),
      el("small", {}, each.doc),
      /[/\\]/.test(each.id) && el("small", {}, each.id),
    ),
  );
}

function drawMods(ticked: string[]) {
  const mods = catalogue.rulesets.find(({ id }) => id === values("ruleset")[0])?.mods ?? [];
  const cards = mods.map((each) => card("checkbox", "mod", each, ticked.includes(each.id)));
  show(byId("mods"), ...cards, cards.length === 0 && el("small", {}, "No mods are installed for this game."));
  finder.value = "";
  finder.hidden = cards.length < 7;
}

function findMods(event: Event) {
  event.stopPropagation();
  for (const each of byId("mods").querySelectorAll("label"))
    each.hidden = !each.textContent?.toLowerCase().includes(finder.value.toLowerCase());
}

function drawForm(rules: Form) {
  for (const id of edits.keys()) if (!rules.settings.some((setting) => setting.id === id)) edits.delete(id);
  show(byId("settings"), ...rules.settings.map((setting) => drawSetting(setting, edits)));
  const count = Math.min(Math.max(seats?.length ?? rules.usual, rules.least), rules.seats.length);
  const counts = rules.seats.map((_, index) => index + 1).filter((each) => each >= rules.least);
  const menu = el(
    "select",
    { id: "players" },
    ...counts.map((each) => el("option", { selected: each === count }, String(each))),
  );
  menu.addEventListener("input", () => drawSeats(rules, Number(menu.value)));
  show(byId("count"), "Players ", menu);
  drawSeats(rules, count);
}

function drawSeats(rules: Form, count: number) {
  const chosen = rules.seats.slice(0, count).map((_, index) => seats?.[index] ?? (index === 0 ? "human" : "greedy"));
  seats = chosen;
  assignColours(rules.seats.slice(0, count));
  const seat = (who: string, index: number) => {
    const option = (each: string) =>
      el("option", { value: each, selected: each === who }, each === "human" ? "A person" : `Bot: ${each}`);
    const menu = el("select", { id: `seat-${index + 1}` }, ...catalogue.players.map(option));
    menu.addEventListener("input", () => (chosen[index] = menu.value));
    return el("label", { class: "seat" }, emblem(index + 1), el("b", {}, rules.seats[index]), menu);
  };
  show(byId("seats"), ...chosen.map(seat));
}

async function check() {
  const mine = ++checks;
  try {
    const verdict: Verdict = await call("check", hostKey(), { ...order(), form: isStale });
    if (mine !== checks) return;
    if (isStale && verdict.form) {
      const before = JSON.stringify(order());
      isStale = false;
      drawForm(verdict.form);
      if (JSON.stringify(order()) !== before) return check();
    }
    const status = el(
      "p",
      { class: verdict.ok ? "sound" : "broken" },
      verdict.ok ? "✓ These rules are ready to play." : "✗ These rules cannot be played:",
    );
    show(
      byId("verdict"),
      status,
      ...drawProblems(verdict.problems),
      verdict.changes.length > 0 && drawChanges(verdict.changes),
    );
    start.disabled = !verdict.ok;
  } catch (error) {
    if (mine === checks) show(byId("verdict"), el("p", { class: "broken" }, explain(error)));
  }
}

function edited({ target }: Event) {
  const name = target instanceof HTMLInputElement ? target.name : "";
  if (name === "ruleset") {
    edits.clear();
    seats = undefined;
    (byId("sets") as HTMLTextAreaElement).value = "";
    drawMods([]);
  }
  isStale ||= name === "ruleset" || name === "mod";
  start.disabled = true;
  checks += 1;
  clearTimeout(timer);
  timer = window.setTimeout(check, name === "ruleset" || name === "mod" ? 0 : 200);
}

async function launch(event: SubmitEvent) {
  event.preventDefault();
  start.disabled = true;
  try {
    const seed = values("seed")[0];
    const game = drawGame(await call("launch", hostKey(), { ...order(), seed: seed ? Number(seed) : undefined }));
    byId("games").prepend(game);
    game.querySelector("a")?.focus();
  } catch (error) {
    show(byId("verdict"), el("pre", { class: "problem error" }, explain(error)));
  }
  start.disabled = false;
}

async function main() {
  const key = location.hash.slice(1) || hostKey();
  history.replaceState(null, "", location.pathname);
  try {
    catalogue = await call("catalogue", key);
  } catch (error) {
    return show(byId("notice"), explain(error));
  }
  keepHostKey(key);
  const { rulesets, chosen, games } = catalogue;
  show(byId("rulesets"), ...rulesets.map((each) => card("radio", "ruleset", each, each.id === chosen.ruleset)));
  drawMods(chosen.mods);
  (byId("sets") as HTMLTextAreaElement).value = chosen.sets.join("\n");
  show(byId("games"), ...games.map(drawGame));
  form.hidden = false;
  form.addEventListener("input", edited);
  form.addEventListener("submit", launch);
  // Enter in a field should not start a game that is only half set up.
  form.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && event.target instanceof HTMLInputElement && event.preventDefault(),
  );
  finder.addEventListener("input", findMods);
  // Whoever comes back from an editor may have changed a mod.
  addEventListener("focus", check);
  await check();
}

addEventListener("hashchange", () => location.reload());
main();
