// Draws a panel: rows, counters and chips for its marks, then its lines.

import { useState } from "preact/hooks";
import { Emblem, Figure, Icon } from "../shared/Icons";
import type { Mark, Panel } from "../shared/protocol";
import { seatColour, seatName } from "../shared/seats";
import { standsFor } from "../shared/targets";
import { describeMark } from "../shared/tooltip";
import { useTable } from "./context";

const isCounter = (mark: Mark) => mark.at !== "row" && !mark.shape && !mark.group && typeof mark.count === "number";

/** A folded panel shows its title and the counters that it starts with. */
export function PanelView({ panel, isOpen }: { panel: Panel; isOpen: boolean }) {
  const { state } = useTable();
  const [chosen, setOpen] = useState<boolean | undefined>(undefined);
  const runs = groups(panel.marks);
  const counters = runs[0]?.every(isCounter) ? runs.shift() : undefined;
  const open = chosen ?? (isOpen || !counters);
  const person = panel.owner && panel.owner !== state.seat && state.seats[panel.owner - 1]?.name;
  return (
    <section class="panel" data-panel={panel.id} style={panel.owner ? { "--seat": seatColour(panel.owner) } : {}}>
      <h2>
        <button type="button" class="fold" aria-expanded={open} data-repeats onClick={() => setOpen(!open)}>
          {panel.owner && <Emblem seat={panel.owner} />}
          <span>{panel.title}</span>
          {person && <small>{person}</small>}
          <Icon name="fold" />
        </button>
      </h2>
      {counters && <Group marks={counters} />}
      <div class="rest" hidden={!open}>
        <Marks marks={runs.flat()} />
        {panel.lines.map((line) => (
          <p>{line}</p>
        ))}
      </div>
    </section>
  );
}

export function Marks({ marks }: { marks: Mark[] }) {
  return groups(marks).map((run) => <Group key={`${run[0].group} ${run[0].at}`} marks={run} />);
}

/** The marks that stand together: those under one heading that are drawn in one way. */
function groups(marks: Mark[]) {
  const runs = new Map<string, Mark[]>();
  for (const mark of marks) {
    const key = `${mark.at} ${isCounter(mark)} ${mark.group}`;
    runs.set(key, [...(runs.get(key) ?? []), mark]);
  }
  return [...runs.values()];
}

function Group({ marks }: { marks: Mark[] }) {
  const [first] = marks;
  return (
    <div class="group">
      {first.group && <h3>{first.group}</h3>}
      <ul class={first.at === "row" ? "rows" : isCounter(first) ? "counters" : "chips"}>
        {marks.map((mark) => (
          <MarkView key={`${mark.about} ${mark.label} ${mark.faded}`} mark={mark} />
        ))}
      </ul>
    </div>
  );
}

function MarkView({ mark }: { mark: Mark }) {
  const { shapes, state } = useTable();
  const isRow = mark.at === "row";
  const hasNote = Boolean(mark.why || (!isRow && mark.detail));
  const person = isRow && mark.owner && mark.label === seatName(mark.owner) && state.seats[mark.owner - 1]?.name;
  const register = (element: Element | null) => {
    if (!element) return;
    if (hasNote || mark.detail) describeMark(element, mark);
    element.toggleAttribute("data-legible", !hasNote);
    if (mark.about) standsFor(element, [mark.about], mark.owner);
  };
  return (
    <li class={mark.faded ? "faded" : undefined} tabIndex={hasNote ? 0 : undefined} ref={register}>
      <Figure mark={mark} shapes={shapes} />
      <span class="label">{mark.label}</span>
      {person && <span class="person">{person}</span>}
      {mark.text && <span class="text">{mark.text}</span>}
      {!mark.by_seat && mark.claimed_by && (
        <span class="claims">
          {mark.claimed_by.map((seat) => (
            <Emblem seat={seat} named />
          ))}
        </span>
      )}
      {typeof mark.count === "number" && <b class="number">{mark.count}</b>}
      {mark.faded && <span class="unseen"> (used)</span>}
      {isRow && mark.detail && <p>{mark.detail}</p>}
      {mark.by_seat && <Progress notes={mark.by_seat} claimed={mark.claimed_by ?? []} />}
    </li>
  );
}

/** How each seat stands. A fraction is also drawn as a bar. */
function Progress({ notes, claimed }: { notes: string[]; claimed: number[] }) {
  const cell = (note: string, index: number) => {
    const [seat, [, have, need] = []] = [index + 1, /^(\d+)\/(\d+)$/.exec(note) ?? undefined];
    const isDone = claimed.includes(seat);
    const share = isDone ? 1 : Math.min(Number(have) / Number(need), 1) || 0;
    return (
      (note || isDone) && (
        <span
          class={isDone ? "done" : share === 1 ? "full" : undefined}
          style={{ "--seat": seatColour(seat), "--share": `${100 * share}%` }}
        >
          <Emblem seat={seat} named />
          {isDone ? <Icon name="tick" /> : note}
          {isDone && <span class="unseen">has it</span>}
        </span>
      )
    );
  };
  return <div class="progress">{notes.map(cell)}</div>;
}
