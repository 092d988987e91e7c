// The tables that phrases rely on. Each comes with the first phrase that needs it, and goes with the last.

import type { FormSchema } from "../../shared/protocol";

/** The text `after` a change, less the tables that only `before` had a use for. One that the author has changed stays. */
export function withoutUnneeded(schema: FormSchema, before: string, after: string, otherFiles: string[]) {
  const all = [schema.effects, schema.costs, schema.conditions, schema.moments, schema.bonuses].flat();
  return [...new Set(all.map((phrase) => phrase.needs.trim()))].reduce((text, tables) => {
    const name = /^\[[\w.]*?(\w+)\]/.exec(tables)?.[1];
    if (!name) return text;
    const without = (whole: string) => {
      const [start, ...rest] = whole.split(`\n${tables}\n`);
      return rest.length === 1 && /^(\s*#.*\n)*\s*(\[|$)/.test(rest[0]) ? start + rest[0] : whole;
    };
    const uses = (whole: string) => new RegExp(`^(?!(name|text|doc) =).*\\b${name}\\b`, "m").test(without(whole));
    return uses(before) && ![text, ...otherFiles].some(uses) ? without(text) : text;
  }, after);
}
