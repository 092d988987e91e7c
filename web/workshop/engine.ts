// The workshop's requests to the engine.

import { Refusal, call, hostKey, stopWork } from "../shared/api";
import type * as P from "../shared/protocol";
import { isGame } from "../shared/works";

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

export function workAddress(work: P.Work) {
  return `#${new URLSearchParams({ mod: work.place })}`;
}

export function launchAddress(work: P.Work) {
  return `index.html?${new URLSearchParams({ ruleset: work.ruleset, ...(!isGame(work) && { mod: work.id }) })}`;
}
