// Phrases in a form: each a menu, with its blanks beside it.

import type { FormSchema, Phrase } from "../../shared/protocol";
import { capitalised, spaced } from "../values";
import { NumberInput } from "./inputs";
import { BLANK, type Part, type Said, isSaid, said, worded } from "./phrases";

interface MenuProps {
  schema: FormSchema;
  label: string;
  phrases: Phrase[];
  chosen: Said | null;
  /** What the menu shows while no phrase is chosen. */
  empty: string;
  text?: (phrase: Phrase) => string;
  onChoose: (said: Said) => void;
}

export function PhraseMenu({ schema, label, phrases, chosen, empty, text = (it) => it.text, onChoose }: MenuProps) {
  const all = chosen && !phrases.includes(chosen.phrase) ? [chosen.phrase, ...phrases] : phrases;
  const option = (phrase: Phrase) => (
    <option value={all.indexOf(phrase)}>
      {capitalised(worded(schema, text(phrase), said(schema, phrase, chosen?.blanks).blanks))}
    </option>
  );
  const groups = [...new Set(all.map((phrase) => phrase.group))];
  const blanks = [...(chosen?.phrase.text.matchAll(BLANK) ?? [])].map(([, name]) => name);
  // Only a bonus can be turned round. Gaining or paying less than 1 would do nothing.
  const least = chosen?.phrase.text.includes("+@") ? -Infinity : 1;
  const fill = (name: string, value: string) =>
    chosen && onChoose({ ...chosen, blanks: { ...chosen.blanks, [name]: value } });
  return (
    <span class={chosen ? "phrase" : "phrase unchosen"}>
      <select
        aria-label={label}
        value={chosen ? all.indexOf(chosen.phrase) : ""}
        onChange={(event) => {
          const phrase = all[Number(event.currentTarget.value)];
          if (!chosen) event.currentTarget.value = "";
          onChoose(said(schema, phrase, chosen?.blanks));
        }}
      >
        {!chosen && (
          <option value="" hidden>
            {empty}
          </option>
        )}
        {groups.map((group) => {
          const options = all.filter((phrase) => phrase.group === group).map(option);
          return group ? <optgroup label={group}>{options}</optgroup> : options;
        })}
      </select>
      {blanks.map((name) =>
        schema.blanks[name]?.among.length ? (
          <select
            key={name}
            aria-label={spaced(name)}
            value={chosen?.blanks[name]}
            onChange={(event) => fill(name, event.currentTarget.value)}
          >
            {schema.blanks[name].among.map((entry) => (
              <option value={entry.id}>{entry.name}</option>
            ))}
          </select>
        ) : (
          <NumberInput
            key={name}
            label="How many"
            value={Number(chosen?.blanks[name])}
            onChange={(value) => value !== null && value >= least && fill(name, String(value))}
          />
        ),
      )}
    </span>
  );
}

interface LinesProps {
  schema: FormSchema;
  /** Such as "effect". */
  noun: string;
  phrases: Phrase[];
  parts: Part[];
  onChange: (parts: Part[]) => void;
}

export function PhraseLines({ schema, noun, phrases, parts, onChange }: LinesProps) {
  const menu = { schema, phrases, empty: `+ Add ${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}` };
  return (
    <div class="lines">
      {parts.map((part, at) => (
        <div class="line" key={at}>
          {isSaid(part) ? (
            <PhraseMenu
              {...menu}
              label={capitalised(noun)}
              chosen={part}
              onChoose={(it) => onChange(parts.with(at, it))}
            />
          ) : (
            <pre title="No menu says this. You can change it under Text.">{part.raw}</pre>
          )}
          <button class="quiet" aria-label={`Remove this ${noun}`} onClick={() => onChange(parts.toSpliced(at, 1))}>
            ✕
          </button>
        </div>
      ))}
      {phrases.length > 0 && (
        <PhraseMenu {...menu} label={menu.empty.slice(2)} chosen={null} onChoose={(it) => onChange([...parts, it])} />
      )}
    </div>
  );
}
