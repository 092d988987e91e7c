// The forms of a file: a list of what it holds, and the form of one of those.

import { useLayoutEffect } from "preact/hooks";
import type { FormSchema, Starters } from "../../shared/protocol";
import type { Bench } from "../bench";
import { type Table, spaced, tableAt, textOf, valueAt } from "../values";
import { AboutForm } from "./about";
import { Adding } from "./adding";
import { EntryForm, RuleForm, SettingForm } from "./entry";

export const ADD = ["+"];

interface Item {
  path: string[];
  name: string;
  sort: string;
}

/** Null for a table that has no form. */
function itemAt(schema: FormSchema, values: Table, path: string[]): Item | null {
  const isPatch = path[0] === "patch";
  const [section, id] = path.slice(Number(isPatch));
  const kind = schema.kinds.find((it) => it.id === section);
  const sort = kind?.name ?? { setting: "Setting", ability: isPatch ? undefined : "Rule" }[section];
  const known = kind?.entries.find((it) => it.id === id)?.name ?? schema.settings.find((it) => it.id === id)?.label;
  const name = textOf(valueAt(values, [...path, "name"])) || known || spaced(id ?? "");
  return sort && id ? { path, name, sort: isPatch ? `${sort}, changed` : sort } : null;
}

function pathsIn(values: Table) {
  const inside = (path: string[]) => Object.keys(tableAt(values, path)).map((key) => [...path, key]);
  const sections = inside([]).filter(([key]) => !["mod", "ruleset"].includes(key));
  return sections.flatMap((path) => (path[0] === "patch" ? inside(path).flatMap(inside) : inside(path)));
}

interface Props {
  bench: Bench;
  starters?: Starters;
  onText: () => void;
}

export function Forms({ bench, starters, onText }: Props) {
  const { schema, values, focus } = bench;
  const paths = pathsIn(values ?? {});
  const items = paths.flatMap((path) => (schema && values && itemAt(schema, values, path)) || []);
  const manifest = ["mod", "ruleset"].find((table) => values && table in values);
  const isGone = focus.length === 2 && valueAt(values, focus) === undefined;
  useLayoutEffect(() => {
    if (bench.isReady && values && (focus.length === 0 || isGone)) bench.look(items[0]?.path ?? ADD);
  });

  if (!bench.isReady) return <p class="waiting">Reading the rules…</p>;
  if (!schema || !values || !/\.toml(\.txt)?$/i.test(bench.path)) {
    return (
      <p class="waiting">
        Forms cannot read this file as it stands. <button onClick={onText}>Open it as text</button>
      </p>
    );
  }
  const current = itemAt(schema, values, focus);
  const tab = (path: string[], name: string, sort = "") => (
    <button key={path.join(".")} aria-current={path.join() === focus.join()} onClick={() => bench.look(path)}>
      {name} <small>{sort}</small>
    </button>
  );
  const kind = schema.kinds.find(({ id }) => id === focus.at(-2));
  const form = { bench, schema, path: focus };
  return (
    <div class="forms">
      <nav aria-label="In this mod">
        {manifest && tab([manifest], manifest === "mod" ? "About this mod" : "About this game")}
        {items.map(({ path, name, sort }) => tab(path, name, sort))}
        {current && !paths.some((path) => path.join() === focus.join()) && tab(focus, current.name, "Not changed yet")}
        {tab(ADD, "+ Add something")}
        {paths.length > items.length && (
          <button class="link" onClick={onText}>
            {paths.length - items.length} more, only in the text
          </button>
        )}
      </nav>
      <div class="form" key={focus.join(".")}>
        {focus[0] === ADD[0] && <Adding bench={bench} schema={schema} templates={starters?.templates ?? []} />}
        {manifest && focus[0] === manifest && (
          <AboutForm bench={bench} table={manifest} mods={starters?.ruleset.mods ?? []} />
        )}
        {current && (
          <>
            <header>
              <h2>
                {current.name} <small>{current.sort}</small>
              </h2>
              <button class="quiet" onClick={() => (bench.edit([{ path: focus, value: null }]), bench.look([]))}>
                {focus[0] === "patch" ? "Drop these changes" : "Remove"}
              </button>
            </header>
            {kind ? (
              <EntryForm {...form} kind={kind} />
            ) : focus[0] === "ability" ? (
              <RuleForm {...form} />
            ) : (
              <SettingForm {...form} />
            )}
          </>
        )}
      </div>
    </div>
  );
}
