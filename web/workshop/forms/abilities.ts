// An ability, or a field that holds code, as the phrases that it is made of: read from keys, and written back to them.

import type { AbilityStyle, CodeForm, FieldSchema, FormSchema, KindSchema, Phrase } from "../../shared/protocol";
import { type Table, capitalised, textOf } from "../values";
import {
  type Joint,
  type Part,
  type Said,
  compose,
  filled,
  match,
  offered,
  outsideBrackets,
  parse,
  worded,
  wordsOf,
} from "./phrases";

export interface Ability {
  /** Null if it has no moment, or one that no phrase says. */
  when: Said | null;
  whose: string;
  conditions: Part[];
  costs: Part[];
  effects: Part[];
  optional: boolean;
  limit: Phrase | null;
}

/** The keys of the language that say when an ability applies, and what a bonus does. */
export const VERBS = ["on", "offer", "modify", "forbid", "ignore"];
const CHANGES = ["set", "add", "multiply", "at_least", "at_most", "include", "exclude"];

export function hasAbility(table: Table) {
  return VERBS.some((verb) => verb in table);
}

export function momentsFor(schema: FormSchema, kind: string, style: AbilityStyle) {
  const moments = offered(schema.moments, kind).filter((moment) => style !== "common" || moment.who);
  return style === "played" ? moments : [...moments, ...offered(schema.bonuses, kind)];
}

export function acts(when: Said | null) {
  return !when || "on" in when.phrase.keys || "offer" in when.phrase.keys;
}

function whoIn(when: Said | null, style: AbilityStyle) {
  return (style === "common" && when?.phrase.who) || "you";
}

export function readAbility(schema: FormSchema, table: Table, kind: string, style: AbilityStyle): Ability {
  const [written, condition] = [[...VERBS, ...CHANGES].filter((key) => key in table), textOf(table.if).trim()];
  const fits = momentsFor(schema, kind, style).flatMap((phrase) => {
    const keys = Object.entries(phrase.keys).map(([key, rule]) => match(schema, rule, "you", textOf(table[key])));
    const start = match(schema, phrase.rule, "you", condition, phrase.rule ? " and |$" : "");
    const isWhole =
      start &&
      keys.every(Boolean) &&
      keys.length === written.length &&
      !(phrase.rule && /\bor\b/.test(outsideBrackets(condition)));
    return isWhole
      ? [{ phrase, blanks: Object.assign({}, start.blanks, ...keys.map((key) => key?.blanks)), length: start.length }]
      : [];
  });
  const best = fits.sort((a, b) => b.length - a.length).at(0);
  const when = best ? { phrase: best.phrase, blanks: best.blanks } : null;
  const who = whoIn(when, style);
  return {
    when,
    whose: textOf(table.whose),
    conditions: parse(
      schema,
      schema.conditions,
      who,
      " and ",
      condition.slice(best?.length ? best.length + " and ".length : 0),
    ),
    costs: parse(schema, schema.costs, who, "\n", textOf(table.pay)),
    effects: parse(schema, schema.effects, who, "\n", textOf(table.do)),
    optional: table.optional === true,
    limit:
      schema.limits.find((limit) => Object.entries(limit.keys).every(([key, value]) => table[key] === value)) ?? null,
  };
}

/** The keys that say an ability. Null stands for a key that it does not have. */
export function keysOf(ability: Ability, style: AbilityStyle): Table {
  const { when, limit } = ability;
  const [who, doesSomething] = [whoIn(when, style), acts(when)];
  const plain = (rule: string) => (/^(-?\d+|true|false)$/.test(rule) ? JSON.parse(rule) : rule);
  const own = Object.entries(when?.phrase.keys ?? {}).map(([key, rule]) => [
    key,
    plain(filled(rule, when?.blanks ?? {}, who)),
  ]);
  const lines = (parts: Part[]) => (doesSomething ? block(compose(parts, who, "\n")) : null);
  return {
    ...Object.fromEntries(when ? [...VERBS, ...CHANGES].map((key) => [key, null]) : []),
    ...Object.fromEntries(own),
    whose: ability.whose || null,
    if: compose([...(when?.phrase.rule ? [when] : []), ...ability.conditions], who, " and ") || null,
    optional: (doesSomething && ability.optional) || null,
    ...(doesSomething && limit?.keys),
    pay: lines(ability.costs),
    do: lines(ability.effects),
  };
}

/** Only the keys that differ, so that the rest stay as they were written. */
export function changedKeys(before: Table, after: Table) {
  const keys = [...new Set([...Object.keys(after), ...Object.keys(before)])];
  return keys
    .filter((key) => before[key] !== after[key] && (key in before || key in after))
    .map((key) => [key, after[key] ?? null] as const);
}

function block(rule: string) {
  return rule.includes("\n") ? `${rule}\n` : rule || null;
}

export function momentText({ text, yours }: Phrase, whose: string) {
  if (whose === "yours" && yours) return yours;
  const other = { others: "$1nother player", anyone: "$1ny player" }[whose];
  return other ? text.replace(/\b([Aa]) player/, other) : text;
}

/** Null if a part of it is no phrase. */
export function abilityWords(schema: FormSchema, ability: Ability, style: AbilityStyle) {
  const { when, limit } = ability;
  const conditions = wordsOf(schema, ability.conditions, " and ");
  const effects = acts(when) ? wordsOf(schema, [...ability.costs, ...ability.effects], ", then ") : "";
  if (!when || conditions === null || effects === null) return null;
  const isOthers = style === "common" && ability.whose !== "yours";
  const start =
    worded(schema, momentText(when.phrase, ability.whose), when.blanks) +
    (conditions && `, if ${isOthers ? "they" : "you"} ${conditions}`);
  if (!acts(when)) return `${start}.`;
  return `${start}${limit ? `, ${limit.text}` : ""}${isOthers ? ", that player" : ""}${ability.optional ? ", if you like" : ""}: ${effects}.`;
}

/** A field that holds effects or a condition. */
export interface Code {
  form: CodeForm;
  parts: Part[];
}

export function phrasesOf(schema: FormSchema, field: FieldSchema): [Phrase[], Joint] {
  return field.input === "condition" ? [schema.conditions, " and "] : [schema.effects, "\n"];
}

export function readCode(schema: FormSchema, field: FieldSchema, text: string): Code {
  const [phrases, joint] = phrasesOf(schema, field);
  for (const form of field.code) {
    const [start, end] = (form.around || "@").split("@");
    const whole = text.trim();
    if (whole && !(whole.startsWith(start) && whole.endsWith(end))) continue;
    const inner = whole.slice(start.length, whole.length - end.length);
    // A line that is not indented would stand outside what is around the phrases.
    if (form.around && /^(?! {2})./m.test(inner)) continue;
    return { form, parts: parse(schema, phrases, form.who, joint, form.around ? inner.replace(/^ {2}/gm, "") : inner) };
  }
  return { form: { ...field.code[0], around: "", lead: "" }, parts: [{ raw: text.trim() }] };
}

export function writeCode(schema: FormSchema, field: FieldSchema, { form, parts }: Code) {
  const rule = compose(parts, form.who, phrasesOf(schema, field)[1]);
  return block(rule && form.around ? form.around.replace("@", () => rule.replace(/^/gm, "  ")) : rule);
}

/** What a table's phrases say, by the key that should hold those words. Null where a part is no phrase. */
export function tableWords(schema: FormSchema, kind: KindSchema | undefined, table: Table, style: AbilityStyle) {
  const sentences = new Map<string, (string | null)[]>([["text", []]]);
  const add = (key: string, sentence: string | null) => sentences.set(key, [...(sentences.get(key) ?? []), sentence]);
  if (hasAbility(table)) add("text", abilityWords(schema, readAbility(schema, table, kind?.id ?? "", style), style));
  for (const field of kind?.fields ?? []) {
    const value = textOf(table[field.id]);
    if (field.says && value && value !== "0") add("text", worded(schema, field.says, { amount: value }));
    if (field.code.length === 0) continue;
    const { form, parts } = readCode(schema, field, value);
    const words = wordsOf(schema, parts, field.input === "condition" ? " and " : ", then ");
    if (form.words_in) add(form.words_in, words);
    else if (value) add("text", words && `${capitalised(`${form.lead} ${words}`.trim())}.`);
  }
  return new Map([...sentences].map(([key, all]) => [key, all.includes(null) ? null : all.join(" ")]));
}
