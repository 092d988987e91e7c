// Adds to a work: a new thing, a change to one of the game's, or a copy of one.

import { useEffect, useRef, useState } from "preact/hooks";
import type { FormSchema, KeyChange, Package } from "../../shared/protocol";
import type { Bench } from "../bench";
import { ask } from "../engine";
import { Naming } from "../naming";
import { type Table, idFor, isTable, tableAt, textOf } from "../values";
import { requiresOf } from "./about";

const MOST_FOUND = 24;

/** The keys of a copy. Its bots' tastes stay behind, since they were written for the original. */
function keysOf(table: Table, path: string[]): KeyChange[] {
  return Object.entries(table).flatMap(([key, value]) => {
    if (key === "prefer" || key === "like") return [];
    if (!isTable(value) || !["ability", "lasting"].includes(key)) return [{ path: [...path, key], value }];
    return Object.keys(value).flatMap((id) => keysOf(tableAt(value, [id]), [...path, key, id]));
  });
}

export function Adding({ bench, schema, templates }: { bench: Bench; schema: FormSchema; templates: Package[] }) {
  const [sought, seek] = useState("");
  const search = useRef<HTMLInputElement>(null);
  useEffect(() => search.current?.focus(), []);
  const add = async (template: string, name: string) => {
    const { text, requires } = await ask("workshop/starter", { draft: bench.draft, template, name });
    const manifest = await ask("workshop/edit", { text: bench.draft.texts[bench.firstPath], changes: [] });
    const had = requiresOf(tableAt(manifest.values, ["mod"]));
    const all = [...new Set([...had, ...requires])];
    if (all.length > had.length) void bench.edit([{ path: ["mod", "requires"], value: all }], bench.firstPath);
    await bench.append(text);
    bench.look(/^\[([\w.]+)\]/.exec(text)?.[1].split(".") ?? []);
  };
  const copy = async (kind: string, original: string) => {
    const table = tableAt((await ask("workshop/table", { draft: bench.draft, path: [kind, original] })).values, []);
    const name = `${textOf(table.name) || original} (mine)`;
    // The schema lags behind a mod that has a mistake.
    const taken = schema.kinds.flatMap((it) => it.entries.map(({ id }) => id));
    const path = [kind, idFor(name, [...taken, ...Object.keys(tableAt(bench.values, [kind]))])];
    const renamed = (it: KeyChange) =>
      it.path.at(-1) === "name" && it.value === table.name ? { ...it, value: name } : it;
    await bench.edit(keysOf({ ...table, name }, path).map(renamed));
    bench.look(path);
  };

  const words = sought.toLowerCase().split(/\s+/).filter(Boolean);
  const things = [
    ...schema.settings.map(({ id, label, doc }) => ({ kind: "setting", sort: "Setting", id, name: label, doc })),
    ...schema.kinds.flatMap((kind) =>
      kind.entries.map((entry) => ({ kind: kind.id, sort: kind.name, doc: "", ...entry })),
    ),
  ];
  // Little words need not match, so that "points to win" finds "The points that win".
  const needed = words.filter((word) => !["a", "the", "to", "of", "for"].includes(word));
  const found = things
    .filter(({ name, sort, doc }) => needed.every((word) => `${name} ${sort} ${doc}`.toLowerCase().includes(word)))
    .sort((a, b) => a.name.length - b.name.length);
  return (
    <>
      <section class="box">
        <h3>Change or copy something from the game</h3>
        <input
          ref={search}
          type="search"
          aria-label="Find something in the game"
          placeholder="Find a card, a number or a setting by its name"
          value={sought}
          onInput={(event) => seek(event.currentTarget.value)}
        />
        <ul class="found">
          {found.slice(0, words.length > 0 ? MOST_FOUND : 0).map(({ kind, sort, id, name }) => (
            <li key={`${kind}.${id}`} aria-label={`${name}, ${sort}`}>
              <span>
                {name} <small>{sort}</small>
              </span>
              <button
                onClick={() => bench.look(id in tableAt(bench.values, [kind]) ? [kind, id] : ["patch", kind, id])}
              >
                Change
              </button>
              {kind !== "setting" && (
                <button onClick={() => copy(kind, id).catch((error) => bench.tell(error))}>Copy</button>
              )}
            </li>
          ))}
        </ul>
        {words.length > 0 && found.length === 0 && (
          <small>Nothing has that name. For an expansion's things, add it under “About this mod”.</small>
        )}
      </section>
      {templates.length > 0 && (
        <section class="box">
          <h3>Or make something new</h3>
          <Naming choices={templates} onNamed={add} />
        </section>
      )}
    </>
  );
}
