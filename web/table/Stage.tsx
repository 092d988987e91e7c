// What everyone is watching, such as a fight or a vote. Afterwards, how it went for this seat.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../shared/Icons";
import type { LogEntry, Panel } from "../shared/protocol";
import { cellOf } from "../shared/targets";
import { Marks } from "./Panel";
import { Line } from "./Prose";
import { useTable } from "./context";

export function Stage({ panels }: { panels: Panel[] }) {
  const { seat, state } = useTable();
  const [isFolded, setFolded] = useState(false);
  const [dismissed, dismiss] = useState(-1);
  const [isLow, setLow] = useState(false);
  const list = useRef<HTMLDivElement>(null);
  const isLive = panels.length > 0;
  const past = scenes(seat.log).filter(({ end, lines }) => end > state.log.since && lines.some(({ mine }) => mine));
  const shown = isLive ? scenes(seat.log).filter(({ end }) => end === seat.log.length) : state.end ? [] : past;
  const end = shown.at(-1)?.end ?? -1;
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [end, isFolded]);
  useLayoutEffect(() => {
    // It stands at the end of the board that is further from its things.
    const things = panels.flatMap(({ marks }) => marks.flatMap(({ about }) => about ?? []));
    const cell = things.map(cellOf).find(Boolean)?.getBoundingClientRect();
    const board = document.getElementById("boards")?.getBoundingClientRect();
    if (cell && board) setLow(cell.top + cell.bottom < board.top + board.bottom);
  }, [panels[0]?.title]);
  if (!isLive && (end < 0 || end === dismissed)) return null;
  return (
    <section id="scene" class={isLow ? "low" : undefined} aria-label="What everyone is watching">
      <h2>
        <button type="button" class="fold" aria-expanded={!isFolded} onClick={() => setFolded(!isFolded)}>
          <span>{isLive ? panels.map(({ title }) => title).join(" · ") : "How it went"}</span>
          <Icon name="fold" />
        </button>
        {!isLive && (
          <button type="button" class="bare" aria-label="Close" onClick={() => dismiss(end)}>
            <Icon name="close" />
          </button>
        )}
      </h2>
      <div class="scrolls" hidden={isFolded}>
        {panels.map((panel) => (
          <div key={panel.id} class="sides" data-panel={panel.id}>
            <Marks marks={panel.marks} />
            {panel.lines.map((line) => (
              <p>{line}</p>
            ))}
          </div>
        ))}
        {shown.length > 0 && (
          <div class="told scrolls" ref={list}>
            {shown.flatMap(({ lines }) => lines.map(({ parts }) => <Line parts={parts} />))}
          </div>
        )}
      </div>
    </section>
  );
}

/** Each run of lines that went with the stage, and the index after its last. */
function scenes(log: LogEntry[]) {
  const runs: { lines: LogEntry[]; end: number }[] = [];
  log.forEach((line, index) => {
    if (!line.staged) return;
    if (runs.at(-1)?.end !== index) runs.push({ lines: [], end: index });
    runs[runs.length - 1].lines.push(line);
    runs[runs.length - 1].end += 1;
  });
  return runs;
}
