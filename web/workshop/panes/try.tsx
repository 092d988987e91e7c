// A game against bots with the new thing in hand, and keeping a moment of it as a test.

import { useState } from "preact/hooks";
import { ask, launchAddress, stop } from "../engine";
import { EntryMenu } from "../forms/inputs";
import { useTask } from "../task";
import type { PaneProps } from "./pane";

export function Try({ bench }: PaneProps) {
  const things = (bench.examined?.things ?? []).filter(
    ({ name }, at, all) => all.findIndex((it) => it.name === name) === at,
  );
  const [picked, pick] = useState("");
  const focus = bench.focus.slice(Number(bench.focus[0] === "patch")).join(".");
  const thing = [picked, focus].map((path) => things.find(({ id }) => id === path)).find(Boolean) ?? things.at(0);
  const trial = useTask(async () => {
    // A browser opens a tab only straight after a click.
    const tab = open("", "_blank");
    tab?.document.body.append("Bots are playing up to your moment…");
    try {
      await bench.flush();
      const trial = await ask("try", { place: bench.keeping.work.place, thing: thing?.id ?? null });
      tab?.location.replace(new URL(`play.html#${trial.token}`, location.href));
      return trial;
    } catch (error) {
      tab?.close();
      throw error;
    }
  });
  const keep = useTask(async (game: string) => {
    await bench.flush();
    const texts = Object.values(bench.draft.texts).join();
    let number = 1;
    while (texts.includes(`[test.moment_${number}]`)) number++;
    await bench.append(await ask("moment", { game, id: `moment_${number}` }));
    return `Kept as “Moment ${number}”. It is under Tests.`;
  });
  const { result } = trial;
  return (
    <>
      <p>
        Play against bots, in a new tab.{" "}
        {thing && "You have your new thing, and bots play for you until it can be used."}
      </p>
      <div class="line">
        <button class="primary" disabled={trial.isRunning || !bench.examined?.ok} onClick={() => trial.start()}>
          {trial.isRunning ? "Setting up…" : thing ? `Try ${thing.name}` : "Try it"}
        </button>
        {trial.isRunning && <button onClick={stop}>Stop</button>}
        {things.length > 1 && (
          <EntryMenu label="What to try" entries={things} value={thing?.id ?? ""} onChange={pick} />
        )}
      </div>
      {trial.failure && !trial.wasStopped && <p role="alert">{trial.failure}</p>}
      {result && (
        <div class="box">
          <p>
            {result.note}{" "}
            <a href={`play.html#${result.token}`} target="_blank">
              Go to the game
            </a>
          </p>
          <p>When the game shows what you meant, come back and keep that moment.</p>
          <button disabled={keep.isRunning} onClick={() => keep.start(result.game)}>
            Keep this moment as a test
          </button>
          <p role="status">{keep.failure ?? keep.result}</p>
        </div>
      )}
      <p>
        <a href={launchAddress(bench.keeping.work)} target="_blank">
          Set up a whole game with it
        </a>
        , with friends or bots.
      </p>
    </>
  );
}
