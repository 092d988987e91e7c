// The control for one field of an entry.

import { useState } from "preact/hooks";
import type { FieldSchema, FormSchema } from "../../shared/protocol";
import { textOf } from "../values";
import { phrasesOf, readCode, writeCode } from "./abilities";
import type { Editing } from "./editing";
import { Counts, EntryMenu, NumberInput, Row, countsOf } from "./inputs";
import { PhraseLines } from "./lines";
import { type Part, offered } from "./phrases";

export function entriesOf(schema: FormSchema, kinds: string[]) {
  return schema.kinds.filter((kind) => kinds.includes(kind.id)).flatMap((kind) => kind.entries);
}

interface Props {
  editing: Editing;
  field: FieldSchema;
  /** What it is where this table does not say. */
  inherited: unknown;
}

export function Field(props: Props) {
  const { editing, field } = props;
  const isChanged = editing.isPatch && field.id in editing.table;
  return (
    <Row label={field.label} hint={field.doc}>
      <div class="line">
        <Control {...props} />
        {isChanged && (
          <button class="quiet" onClick={() => editing.set([[field.id, null]])}>
            Put back
          </button>
        )}
      </div>
    </Row>
  );
}

function Control({ editing, field, inherited }: Props) {
  const { label, id, input } = field;
  const own = editing.table[id];
  const value = own ?? inherited ?? field.usual ?? undefined;
  const set = (value: unknown) => editing.set([[id, value]]);
  const [entries, counts] = [entriesOf(editing.schema, field.of), countsOf(value)];
  const isPlain = (type: string) => value === undefined || typeof value === type;

  if (input === "number" && isPlain("number")) {
    return (
      <NumberInput
        label={label}
        value={typeof own === "number" ? own : null}
        usual={own === undefined ? textOf(value ?? 0) : ""}
        onChange={set}
      />
    );
  } else if (input === "truth" && isPlain("boolean")) {
    return (
      <input
        type="checkbox"
        aria-label={label}
        checked={value === true}
        onChange={(event) => set(event.currentTarget.checked)}
      />
    );
  } else if (input === "text" && isPlain("string")) {
    return (
      <input aria-label={label} value={textOf(value)} onInput={(event) => set(event.currentTarget.value || null)} />
    );
  } else if (input === "entry" && isPlain("string")) {
    return (
      <EntryMenu
        label={label}
        entries={entries}
        value={textOf(value)}
        none={field.required || (value && (editing.isPatch || editing.table.like)) ? undefined : "None"}
        onChange={(id) => set(id || null)}
      />
    );
  } else if (input === "entries" && counts) {
    return <Counts label={label} entries={entries} counts={counts} onChange={set} />;
  } else if (field.code.length > 0 && isPlain("string")) {
    return <CodeField editing={editing} field={field} text={value === field.usual ? "" : textOf(value)} />;
  } else if (["condition", "effects", "rule"].includes(input) && isPlain("string")) {
    return (
      <textarea
        class="code"
        aria-label={label}
        rows={2}
        spellcheck={false}
        placeholder={textOf(value)}
        value={textOf(own)}
        onInput={(event) => set(event.currentTarget.value || null)}
      />
    );
  }
  return <pre title="You can change this under Text.">{JSON.stringify(value)}</pre>;
}

function CodeField({ editing, field, text }: { editing: Editing; field: FieldSchema; text: string }) {
  const { schema } = editing;
  // While there is no phrase, the text cannot hold whom they will be about.
  const [picked, pick] = useState(0);
  const code = text ? readCode(schema, field, text) : { form: field.code[picked], parts: [] };
  const write = (parts: Part[], form = code.form) =>
    editing.set([[field.id, writeCode(schema, field, { form, parts })]], parts);
  return (
    <div class="lines">
      {field.code.length > 1 && field.code.includes(code.form) && (
        <select
          aria-label={`${field.label}: who`}
          value={field.code.indexOf(code.form)}
          onChange={({ currentTarget: { value } }) => (
            pick(Number(value)),
            text && write(code.parts, field.code[Number(value)])
          )}
        >
          {field.code.map((form, at) => (
            <option value={at}>{form.lead}</option>
          ))}
        </select>
      )}
      <PhraseLines
        schema={schema}
        noun={field.input === "condition" ? "condition" : "effect"}
        phrases={offered(phrasesOf(schema, field)[0], editing.kind?.id ?? "")}
        parts={code.parts}
        onChange={write}
      />
    </div>
  );
}
