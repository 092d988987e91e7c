// The plain controls of a form.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { EntryName } from "../../shared/protocol";
import { isTable, spaced } from "../values";

const LARGEST = 2 ** 31 - 1;

export function Row({ label, hint, children }: { label: string; hint?: string; children: ComponentChildren }) {
  return (
    <div class="row" role="group" aria-label={label}>
      <span class="label" title={hint}>
        {label}
      </span>
      <div>{children}</div>
    </div>
  );
}

interface NumberProps {
  label: string;
  value: number | null;
  usual?: string;
  onChange: (value: number | null) => void;
}

/** While it is being typed in, it shows what was typed, such as a lone minus. It is cleared only when it is left. */
export function NumberInput({ label, value, usual, onChange }: NumberProps) {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <input
      type="number"
      aria-label={label}
      placeholder={usual}
      value={typed ?? value ?? ""}
      onBlur={({ currentTarget: { validity } }) => {
        if (typed === "" && !validity.badInput) onChange(null);
        setTyped(null);
      }}
      onInput={({ currentTarget: { value, valueAsNumber } }) => {
        setTyped(value);
        if (Number.isInteger(valueAsNumber) && Math.abs(valueAsNumber) <= LARGEST) onChange(valueAsNumber);
      }}
    />
  );
}

interface EntryProps {
  label: string;
  entries: EntryName[];
  value: string;
  /** What choosing nothing is called, if that is allowed. */
  none?: string;
  onChange: (id: string) => void;
}

export function EntryMenu({ label, entries, value, none, onChange }: EntryProps) {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {(none !== undefined || !value) && <option value="">{none ?? "Choose…"}</option>}
      {value && !entries.some(({ id }) => id === value) && <option value={value}>{spaced(value)}</option>}
      {entries.map(({ id, name }) => (
        <option value={id}>{name}</option>
      ))}
    </select>
  );
}

/** A list of entries, or a table of how many of each, as counts. Null for anything else. */
export function countsOf(value: unknown) {
  const counts = new Map<string, number>();
  if (Array.isArray(value) && value.every((id) => typeof id === "string")) {
    for (const id of value) counts.set(id, (counts.get(id) ?? 0) + 1);
  } else if (isTable(value) && Object.values(value).every(Number.isInteger)) {
    for (const [id, count] of Object.entries(value)) counts.set(id, Number(count));
  } else if (value !== undefined && value !== null) return null;
  return counts;
}

interface CountsProps {
  label: string;
  entries: EntryName[];
  counts: Map<string, number>;
  onChange: (value: string[] | Record<string, number>) => void;
}

export function Counts({ label, entries, counts, onChange }: CountsProps) {
  const change = (id: string, by: number) => {
    const left = [...new Map(counts).set(id, (counts.get(id) ?? 0) + by)].filter(([, count]) => count > 0);
    onChange(left.every(([, count]) => count === 1) ? left.map(([id]) => id) : Object.fromEntries(left));
  };
  return (
    <div class="chips">
      {[...counts].map(([id, count]) => {
        const name = entries.find((entry) => entry.id === id)?.name ?? spaced(id);
        return (
          <span class="chip" key={id} data-repeats>
            <button aria-label={`One ${name} fewer`} onClick={() => change(id, -1)}>
              −
            </button>
            {count > 1 && `${count} × `}
            {name}
            <button aria-label={`One more ${name}`} onClick={() => change(id, 1)}>
              +
            </button>
          </span>
        );
      })}
      <EntryMenu
        key={JSON.stringify([...counts])}
        label={`Add to ${label}`}
        entries={entries}
        value=""
        none="+ Add"
        onChange={(id) => id && change(id, 1)}
      />
    </div>
  );
}
