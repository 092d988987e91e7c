// Between rule text and the phrases from which forms build it. What no phrase matches is carried along as it is.

import type { FormSchema, Phrase } from "../../shared/protocol";

export type Blanks = Record<string, string>;
export interface Said {
  phrase: Phrase;
  blanks: Blanks;
}
export type Part = Said | { raw: string };
/** What stands between two parts: effects are lines, and conditions must all hold. */
export type Joint = "\n" | " and ";

export const BLANK = /@(\w+)@/g;
/** Around these, a condition cannot be cut at `and`. */
const LOOSE = /\b(or|if|let|where|for)\b|[\n#]/;

export function isSaid(part: Part): part is Said {
  return "phrase" in part;
}

export function outsideBrackets(text: string): string {
  const less = text.replace(/\([^()]*\)/g, "");
  return less === text ? text : outsideBrackets(less);
}

function escaped(text: string) {
  return text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
}

/** Matches a phrase's rule text at the start of a text. Gives its blanks and its length. */
export function match(schema: FormSchema, rule: string, who: string, text: string, end = "$") {
  const seen = new Set<string>();
  const source = escaped(rule).replace(BLANK, (_, name: string) => {
    if (name === "who") return escaped(who);
    if (seen.has(name)) return `\\k<${name}>`;
    seen.add(name);
    const among = schema.blanks[name]?.among.map((entry) => escaped(entry.id)) ?? [];
    return `(?<${name}>${among.join("|") || "-?\\d+"})`;
  });
  const found = new RegExp(`^${source}(?=${end})`).exec(text);
  return found && { blanks: { ...found.groups } as Blanks, length: found[0].length };
}

/** A phrase with its usual blanks, or those of the phrase that it replaces. */
export function said(schema: FormSchema, phrase: Phrase, earlier: Blanks = {}): Said {
  const names = [...phrase.text.matchAll(BLANK)].map(([, name]) => name);
  return {
    phrase,
    blanks: Object.fromEntries(names.map((name) => [name, earlier[name] ?? schema.blanks[name]?.value ?? "1"])),
  };
}

export function filled(rule: string, blanks: Blanks, who: string) {
  return rule.replace(BLANK, (blank, name: string) => (name === "who" ? who : (blanks[name] ?? blank)));
}

export function parse(schema: FormSchema, phrases: Phrase[], who: string, joint: Joint, text: string): Part[] {
  const parts: Part[] = [];
  let rest = text.trim();
  while (rest) {
    const matches = phrases.flatMap((phrase) => {
      const found = match(schema, phrase.rule.trim(), who, rest, `${joint}|$`);
      return found ? [{ phrase, ...found }] : [];
    });
    const best = matches.sort((a, b) => b.length - a.length).at(0);
    const length = best?.length ?? rawLength(rest, joint);
    const raw = rest.slice(0, length);
    if (!best && joint === " and " && LOOSE.test(outsideBrackets(raw))) return [{ raw: text.trim() }];
    const last = parts.at(-1);
    if (best) parts.push({ phrase: best.phrase, blanks: best.blanks });
    else if (last && !isSaid(last)) last.raw += joint + raw;
    else parts.push({ raw });
    rest = rest.slice(length + joint.length);
  }
  return parts;
}

/** Up to the first joint that is outside all brackets. */
function rawLength(text: string, joint: Joint) {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    depth += Number("([{".includes(text[at])) - Number(")]}".includes(text[at]));
    if (depth <= 0 && text.startsWith(joint, at)) return at;
  }
  return text.length;
}

export function compose(parts: Part[], who: string, joint: Joint) {
  const rule = (part: Part) => {
    if (isSaid(part)) return filled(part.phrase.rule.trim(), part.blanks, who);
    // At the end, only `or` can reach back over what stands before it.
    const reaches = part === parts.at(-1) ? /\b(or|let)\b/ : LOOSE;
    const isLoose = joint === " and " && parts.length > 1 && reaches.test(outsideBrackets(part.raw));
    return isLoose ? `(${part.raw}${part.raw.includes("#") ? "\n" : ""})` : part.raw;
  };
  return parts.map(rule).join(joint);
}

/** A phrase's text with its blanks filled. `(s)` follows the number in it. */
export function worded(schema: FormSchema, text: string, blanks: Blanks) {
  const isOne = Object.values(blanks).includes("1");
  const word = (_: string, name: string) =>
    schema.blanks[name]?.among.find(({ id }) => id === blanks[name])?.name ?? blanks[name];
  return text
    .replace(BLANK, word)
    .replaceAll("(s)", isOne ? "" : "s")
    .replaceAll("+-", "−");
}

/** Null if a part is no phrase. */
export function wordsOf(schema: FormSchema, parts: Part[], between: string) {
  return parts.every(isSaid) ? parts.map((part) => worded(schema, part.phrase.text, part.blanks)).join(between) : null;
}

export function offered(phrases: Phrase[], kind: string) {
  return phrases.filter((phrase) => phrase.only.length === 0 || phrase.only.includes(kind));
}
