// The form of one of the rules' experiments, and how often each of its outcomes happens.

import { useState } from "preact/hooks";
import type { ExperimentForm, ExperimentInput } from "../../shared/protocol";
import type { Bench } from "../bench";
import { ask, stop } from "../engine";
import { Counts, EntryMenu, NumberInput, Row, countsOf } from "../forms/inputs";
import { useTask } from "../task";
import { type Table, spaced, textOf } from "../values";

const TRIALS = 4000;
const LISTED = 6;

export function percent(share: number) {
  return `${Math.round(share * 100)}%`;
}

function withRest(rows: [string, number][]): [string, number][] {
  const rest = 1 - rows.reduce((sum, [, share]) => sum + share, 0);
  return rest < 0.005 ? rows : [...rows, ["Anything else", rest]];
}

/** As it would be typed. */
function typed(input: ExperimentInput, value: unknown) {
  const counts = input.many && input.sort === "choice" ? countsOf(value) : null;
  return counts ? [...counts].map(([id, count]) => (count > 1 ? `${count} ${id}` : id)).join(", ") : textOf(value);
}

export function Experiment({ bench, form }: { bench: Bench; form: ExperimentForm }) {
  const [values, setValues] = useState<Table>({});
  const given = form.inputs
    .map((input): [string, string] => [input.id, typed(input, values[input.id])])
    .filter(([, text]) => text);
  const missing = form.inputs.filter((input) => input.required && !given.some(([id]) => id === input.id));
  const subject = JSON.stringify([bench.draft, given]);
  const run = useTask(async () => ({
    ...(await ask("workshop/experiment", { draft: bench.draft, id: form.id, values: given, trials: TRIALS })),
    of: subject,
  }));
  const rows = (required: boolean) =>
    form.inputs
      .filter((input) => input.required === required)
      .map((input) => (
        <Row key={input.id} label={input.label} hint={input.doc}>
          <Control
            input={input}
            value={values[input.id]}
            set={(value) => setValues({ ...values, [input.id]: value })}
          />
        </Row>
      ));
  return (
    <details class="box experiment">
      <summary>{form.name}: work out the odds</summary>
      <p>{form.doc}</p>
      {rows(true)}
      {form.inputs.some((input) => !input.required) && (
        <details open={form.inputs.length <= LISTED}>
          <summary>More</summary>
          {rows(false)}
        </details>
      )}
      <div class="line">
        <button class="primary" disabled={run.isRunning || missing.length > 0} onClick={() => run.start()}>
          Work it out
        </button>
        {run.isRunning && <button onClick={stop}>Stop</button>}
        {missing.length > 0 && <small>First fill in: {missing.map((input) => input.label).join(", ")}</small>}
      </div>
      {run.failure && !run.wasStopped && <p role="alert">{run.failure}</p>}
      {run.result && (
        <>
          {run.result.of !== subject && <p role="status">This is from before your last change.</p>}
          {run.result.notes.map((note) => (
            <p>{note}</p>
          ))}
          <Shares rows={withRest(run.result.outcomes.map(([name, share]) => [spaced(name), share]))} />
          {run.result.tallies.map(([name, rows]) => (
            <Shares title={spaced(name)} rows={withRest(rows.slice(0, LISTED))} />
          ))}
          <small>
            From {run.result.trials} trials, good to about {(run.result.margin * 100).toFixed(1)} points.
          </small>
        </>
      )}
    </details>
  );
}

function Control({
  input: { label, sort, many, choices, required },
  value,
  set,
}: {
  input: ExperimentInput;
  value: unknown;
  set: (value: unknown) => void;
}) {
  if (sort === "choice" && many)
    return <Counts label={label} entries={choices} counts={countsOf(value) ?? new Map()} onChange={set} />;
  if (sort === "choice")
    return (
      <EntryMenu
        label={label}
        entries={choices}
        value={textOf(value)}
        none={required ? undefined : "As usual"}
        onChange={set}
      />
    );
  if (sort === "truth")
    return (
      <EntryMenu
        label={label}
        entries={[
          { id: "true", name: "Yes" },
          { id: "false", name: "No" },
        ]}
        value={textOf(value)}
        none={required ? undefined : "As usual"}
        onChange={set}
      />
    );
  if (sort === "number" && !many)
    return <NumberInput label={label} value={typeof value === "number" ? value : null} onChange={set} />;
  return <input aria-label={label} value={textOf(value)} onInput={(event) => set(event.currentTarget.value)} />;
}

function Shares({ title, rows }: { title?: string; rows: [string, number][] }) {
  return (
    <table class="shares">
      {title && <caption>{title}</caption>}
      <tbody>
        {rows.map(([name, share]) => (
          <tr key={name}>
            <td>{name}</td>
            <td>
              <progress max={1} value={share} />
            </td>
            <td>{percent(share)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
