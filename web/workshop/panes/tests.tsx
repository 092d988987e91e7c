// A work's tests, which run again whenever it changes while they are shown.

import { ask, stop } from "../engine";
import { useLoad } from "../task";
import { spaced, tableAt } from "../values";
import type { PaneProps } from "./pane";

export function Tests({ bench, isShown }: PaneProps) {
  const run = useLoad(
    async () => (isShown ? ask("workshop/tests", bench.draft) : undefined),
    [isShown, bench.examined],
  );
  const tests = run.result ?? [];
  const failed = tests.filter((test) => test.failures.length > 0);
  return (
    <>
      <p>
        A test plays a moment of a game again, and tells you if a later change makes it go differently. To make one,
        keep a moment under Try.
      </p>
      <div class="line">
        {run.isRunning ? (
          <>
            Running… <button onClick={stop}>Stop</button>
          </>
        ) : (
          <button onClick={() => run.start()}>Run again</button>
        )}
        {run.result && !run.isRunning && (
          <b role="status" class={failed.length > 0 ? "wrong" : "good"}>
            {tests.length - failed.length} passed, {failed.length} failed
          </b>
        )}
      </div>
      {run.failure && <p role="alert">{run.failure}</p>}
      {[...failed, ...tests.filter((test) => !failed.includes(test))].map(({ id, failures, warning, events }) => (
        <details key={id} class="box" open={failures.length > 0 || !!warning}>
          <summary class={failures.length > 0 ? "wrong" : ""}>
            {failures.length > 0 ? "✕" : "✓"} {spaced(id)}
          </summary>
          {failures.length > 0 && "history" in tableAt(bench.values, ["test", id]) && (
            <p>
              A kept moment replays a whole game, so a change to what was played before it can upset it. If that change
              was meant, remove the test and keep a new one.
            </p>
          )}
          {id in tableAt(bench.values, ["test"]) && (
            <button class="quiet" onClick={() => bench.edit([{ path: ["test", id], value: null }])}>
              Remove this test
            </button>
          )}
          {failures.map((report) => (
            <p class="report">{report}</p>
          ))}
          {warning && <p class="report">{warning}</p>}
          <ul>
            {events.map((event) => (
              <li>{event}</li>
            ))}
          </ul>
        </details>
      ))}
    </>
  );
}
