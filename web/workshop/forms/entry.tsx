// The form of one thing: a new entry, a change to an old one, a setting, or a rule.

import type { AbilityStyle, FormSchema, KindSchema } from "../../shared/protocol";
import type { Bench } from "../bench";
import { idFor, tableAt, textOf } from "../values";
import { hasAbility, keysOf, momentsFor, readAbility, tableWords } from "./abilities";
import { AbilityForm } from "./ability";
import { Editing } from "./editing";
import { Field } from "./field";
import { EntryMenu, Row } from "./inputs";
import { said } from "./phrases";

interface Props {
  bench: Bench;
  schema: FormSchema;
  path: string[];
}

function resolvedOf(bench: Bench, path: string[]) {
  return bench.resolved?.of === path.join(".") ? tableAt(bench.resolved.values, []) : {};
}

export function EntryForm({ bench, schema, path, kind }: Props & { kind: KindSchema }) {
  const editing = new Editing(bench, schema, path, kind.abilities, kind);
  const resolved = resolvedOf(bench, path);
  const fields = (first: boolean) =>
    kind.fields
      .filter((it) => it.first === first)
      .map((it) => <Field key={it.id} editing={editing} field={it} inherited={resolved[it.id]} />);
  const named = Object.keys(tableAt(editing.table, ["ability"]));
  const style: AbilityStyle = kind.abilities === "none" ? "named" : kind.abilities;
  const add = () => {
    const id = idFor("ability", [...named, ...Object.keys(tableAt(resolved, ["ability"]))]);
    const blank = readAbility(schema, {}, kind.id, style);
    const when = said(schema, momentsFor(schema, kind.id, style).find((it) => it.yours) ?? schema.moments[0]);
    const whose = when.phrase.yours && style !== "common" ? "yours" : "";
    const keys = keysOf(
      { ...blank, when, whose, effects: schema.effects.slice(0, 1).map((it) => said(schema, it)) },
      style,
    );
    const own = Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== null));
    const table = { name: "New ability", text: tableWords(schema, undefined, own, style).get("text"), ...own };
    void bench.edit(
      Object.entries(table).map(([key, value]) => ({ path: [...path, "ability", id, key], value: value ?? null })),
    );
  };
  return (
    <>
      <section class="box">
        <Words editing={editing} inherited={resolved} />
        {fields(true)}
        {!editing.isPatch && !["none", "named"].includes(kind.abilities) && (
          <AbilityForm editing={editing} kind={kind.id} />
        )}
        {editing.isPatch && hasAbility(resolved) && (
          <small>
            Its words do not change what it does. To change that, use Text, or make a copy of it under “+ Add
            something”.
          </small>
        )}
      </section>
      {named.map((id) => {
        const inner = new Editing(bench, schema, [...path, "ability", id], style);
        return (
          <section class="box" key={id} aria-label={`Ability ${textOf(inner.table.name)}`}>
            <Words editing={inner} inherited={{}} />
            <AbilityForm editing={inner} kind={kind.id} />
            <button class="quiet" onClick={() => bench.edit([{ path: inner.path, value: null }])}>
              Remove this ability
            </button>
          </section>
        );
      })}
      {kind.abilities !== "none" && schema.moments.length > 0 && <button onClick={add}>+ Another ability</button>}
      <details class="box">
        <summary>More</summary>
        {!editing.isPatch && (
          <Row label="Otherwise like" hint="It has whatever that has, unless it says otherwise here.">
            <EntryMenu
              label="Otherwise like"
              entries={kind.entries.filter(({ id }) => id !== path[1])}
              value={textOf(editing.table.like)}
              none="Nothing"
              onChange={(id) => editing.set([["like", id || null]])}
            />
          </Row>
        )}
        {fields(false)}
      </details>
    </>
  );
}

export function RuleForm({ bench, schema, path }: Props) {
  const editing = new Editing(bench, schema, path, tableAt(bench.values, path).per === "player" ? "own" : "common");
  return (
    <section class="box">
      <Words editing={editing} inherited={{}} />
      <AbilityForm editing={editing} kind="" />
    </section>
  );
}

export function SettingForm({ bench, schema, path }: Props) {
  const setting = schema.settings.find(({ id }) => id === path.at(-1));
  if (!setting) return null;
  const field = { ...setting, id: "value" };
  return (
    <section class="box">
      <Field editing={new Editing(bench, schema, path, "none")} field={field} inherited={undefined} />
      <small>{setting.doc}</small>
    </section>
  );
}

function Words({ editing, inherited }: { editing: Editing; inherited: Record<string, unknown> }) {
  const { table, words } = editing;
  const set = (key: string, value: string) =>
    editing.bench.edit([{ path: [...editing.path, key], value: value || null }]);
  return (
    <>
      <Row label="Name">
        <input
          aria-label="Name"
          value={textOf(table.name)}
          placeholder={textOf(inherited.name)}
          onInput={(event) => set("name", event.currentTarget.value)}
        />
      </Row>
      <Row label="Its words" hint="What players read. The referee goes by the rest of this form.">
        <textarea
          aria-label="Its words"
          rows={2}
          value={textOf(table.text)}
          placeholder={textOf(inherited.text)}
          onInput={(event) => set("text", event.currentTarget.value)}
        />
        {words === null && !editing.isPatch && (
          <small>No menu says all of its rule, so keep these words up to date yourself.</small>
        )}
        {words && words !== table.text && (
          <small>
            The form says: “{words}”{" "}
            <button class="link" onClick={() => set("text", words)}>
              Use these words
            </button>
          </small>
        )}
      </Row>
    </>
  );
}
