// The workshop's requests to the engine.

import { Refusal, call, hostKey, stopWork } from "../shared/api";
import { base64Of } from "../shared/files";
import type * as P from "../shared/protocol";

/** What each route takes, and what it gives. */
interface Routes {
  "desk/list": [object, P.Work[]];
  "desk/open": [P.AtPlace, P.OpenWork];
  "desk/save": [P.SaveFile, P.SavedFile];
  "desk/unfold": [P.AtPlace, P.Work];
  "desk/remove": [P.AtPlace, null];
  "desk/import": [P.Origin, P.Work];
  "workshop/starters": [object, P.Starters[]];
  "workshop/starter": [P.AddStarter, P.Starter];
  "workshop/edit": [P.EditText, P.EditedText];
  "workshop/check": [P.InFile, P.Examined];
  "workshop/table": [P.AboutTable, P.Resolved];
  "workshop/hover": [P.AtCaret, P.Hover | null];
  "workshop/complete": [P.AtCaret, P.Completions];
  "workshop/definition": [P.AtCaret, P.Definition | null];
  "workshop/tests": [P.WorkDraft, P.TestResult[]];
  "workshop/laboratory": [P.WorkDraft, P.Laboratory];
  "workshop/measure": [P.PlayMore, P.Measured];
  "workshop/experiment": [P.RunExperiment, P.Chances];
  "workshop/print": [P.PrintCards, P.Printout];
  "workshop/share": [P.WorkDraft, P.Shared];
  "workshop/preview": [P.Origin, P.Preview];
  try: [P.TryOut, P.Trial];
  moment: [P.KeepMoment, string];
}

const LARGEST_FILE = 11 << 20;

let running = new AbortController();

export function ask<Route extends keyof Routes>(route: Route, body: Routes[Route][0]) {
  const canStop = route.startsWith("workshop/") || route === "try";
  return call<Routes[Route][1]>(route, hostKey(), body, canStop ? running.signal : undefined);
}

/** Gives up all that changes nothing, such as a check or a test. Saving goes on. */
export function stop() {
  running.abort(new Refusal("Stopped.", 499));
  running = new AbortController();
  stopWork();
}

export function isStop(error: unknown) {
  return error instanceof Refusal && error.status === 499;
}

export async function importFile(file: File) {
  if (file.size > LARGEST_FILE) throw new Refusal(`${file.name} is too large: a mod may have 11 MiB here.`, 413);
  return ask("desk/import", { name: file.name, base64: await base64Of(file) });
}

export function workAddress(work: P.Work, focus = "") {
  return `#${new URLSearchParams({ mod: work.place, ...(focus && { focus }) })}`;
}

export function launchAddress(work: P.Work) {
  const isGame = work.ruleset === work.place;
  return `index.html?${new URLSearchParams({ ruleset: work.ruleset, ...(!isGame && { mod: work.id }) })}`;
}
