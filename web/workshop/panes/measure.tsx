// Is it balanced? Bots play with a work and without it, and the verdict grows firmer as they do.

import { useEffect, useRef, useState } from "preact/hooks";
import { download } from "../../shared/files";
import type { LabEntry, Measured } from "../../shared/protocol";
import { ask, stop } from "../engine";
import { useLoad, useTask } from "../task";
import { Experiment, percent } from "./experiment";
import type { PaneProps } from "./pane";

const MINUTE = 60_000;
/** A batch of games takes about this long, so that other requests are not kept waiting. */
const BATCH = 500;

export function Measure({ bench, isShown }: PaneProps) {
  const lab = useLoad(
    async () => (isShown ? ask("workshop/laboratory", bench.draft) : undefined),
    [isShown, bench.examined],
  );
  const [known, know] = useState(lab.result);
  useEffect(() => void (lab.result && know(lab.result)), [lab.result]);
  const [players, setPlayers] = useState<number | null>(null);
  const [latest, setLatest] = useState<(Measured & { run: number; of: string; elapsed: number }) | null>(null);
  const isOpen = useRef(true);
  useEffect(() => () => void (isOpen.current = false), []);

  const subject = JSON.stringify([bench.draft, players]);
  const canGoOn = latest?.of === subject && !latest.report.answered;
  const measuring = useTask(async () => {
    const [draft, started] = [bench.draft, Date.now()];
    const run = canGoOn ? latest.run : Math.floor(Math.random() * 2 ** 32);
    setLatest(canGoOn ? { ...latest, elapsed: 0 } : null);
    for (let games = 1; isOpen.current && Date.now() - started < MINUTE;) {
      const before = Date.now();
      const measured = await ask("workshop/measure", { draft, players, run, games });
      setLatest({ ...measured, run, of: subject, elapsed: Date.now() - started });
      if (measured.report.answered || measured.report.errors > 0) break;
      games = Math.max(1, Math.min(games * 4, Math.round((games * BATCH) / (Date.now() - before + 1))));
    }
  });
  const [report, variant] = [latest?.report, latest?.report.variants[0]];
  const { wasStopped } = measuring;
  return (
    <>
      <h3>Is it balanced?</h3>
      <p>
        Bots play the same games with your mod and without it, for up to a minute. They are not people, so take this as
        a first sign.
      </p>
      <div class="line">
        {measuring.isRunning ? (
          <>
            <button onClick={stop}>Stop</button>
            <progress max={MINUTE} value={latest?.elapsed} />
          </>
        ) : (
          <>
            <button class="primary" disabled={!bench.examined?.ok} onClick={() => measuring.start()}>
              {canGoOn && !wasStopped ? "Another minute" : "Measure it"}
            </button>
            {known && known.players.length > 1 && (
              <select
                aria-label="Players"
                value={players ?? known.usual_players}
                onChange={(event) => setPlayers(Number(event.currentTarget.value))}
              >
                {known.players.map((count) => (
                  <option value={count}>{count} players</option>
                ))}
              </select>
            )}
          </>
        )}
        {report && (
          <span role="status">
            {report.games} {report.games === 1 ? "game" : "games"} each way
          </span>
        )}
      </div>
      {measuring.failure && !wasStopped && <p role="alert">{measuring.failure}</p>}
      {latest && report && variant && (
        <>
          {latest.of !== subject && <small>This is from before your last change.</small>}
          {report.failures && <p role="alert">{report.failures}</p>}
          {variant.entries.map((entry) => (
            <div class="box verdict" key={entry.path}>
              <b>{entry.headline}</b>
              <Standing entry={entry} />
              <p>{entry.evidence}</p>
            </div>
          ))}
          <p class="verdict">{variant.summary}</p>
          {variant.not_handed.length > 0 && (
            <p>These came into a game only by luck, so they have no verdict: {variant.not_handed.join(", ")}.</p>
          )}
          <button
            class="link"
            onClick={() => download(`${bench.keeping.work.id}-report.html`, new Blob([latest.page]))}
          >
            Save the whole report
          </button>
        </>
      )}
      {known?.experiments.map((form) => (
        <Experiment key={form.id} bench={bench} form={form} />
      ))}
    </>
  );
}

/** How often its holder won, with the range in which the true rate lies, beside a fair share and its peers. */
function Standing({ entry: { win_rate, interval, fair_share, peers } }: { entry: LabEntry }) {
  if (win_rate === null || !interval) return null;
  const x = (share: number) => 14 + share * 292;
  return (
    <svg
      class="standing"
      viewBox="0 0 320 62"
      role="img"
      aria-label={`Its holder won ${percent(win_rate)}, and a fair share is ${percent(fair_share)}`}
    >
      <path class="axis" d="M14 30H306" />
      <rect x={x(interval[0])} y={23} width={x(interval[1]) - x(interval[0])} height={14} rx={4} />
      {peers.map((peer) => (
        <circle class="peer" cx={x(peer.win_rate)} cy={30} r={2.5}>
          <title>
            {peer.name}: {percent(peer.win_rate)}
          </title>
        </circle>
      ))}
      <path class="fair" d={`M${x(fair_share)} 20V46`} />
      <circle cx={x(win_rate)} cy={30} r={5} />
      <text class="own" x={Math.min(290, Math.max(30, x(win_rate)))} y={14}>
        Won {percent(win_rate)}
      </text>
      <text x={x(fair_share)} y={57}>
        Fair share
      </text>
      <text x={302} y={57}>
        100%
      </text>
    </svg>
  );
}
