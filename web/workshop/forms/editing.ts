// Changes to one table, with its card's words kept in step and what its phrases rely on added.

import type { AbilityStyle, FormSchema, KindSchema } from "../../shared/protocol";
import type { Bench } from "../bench";
import { type Table, tableAt, textOf, withValue } from "../values";
import { tableWords } from "./abilities";
import { type Part, isSaid } from "./phrases";

export class Editing {
  readonly table: Table;

  /** @param kind That of the entry which the table is, if it is one. */
  constructor(
    readonly bench: Bench,
    readonly schema: FormSchema,
    readonly path: string[],
    readonly style: AbilityStyle,
    readonly kind?: KindSchema,
  ) {
    this.table = tableAt(bench.values, path);
  }

  /** Whether it only changes some keys of an entry, so that it does not tell what the whole entry says. */
  get isPatch() {
    return this.path[0] === "patch" && this.path.length === 3;
  }

  get words() {
    return this.isPatch ? null : (tableWords(this.schema, this.kind, this.table, this.style).get("text") ?? null);
  }

  /** Words that the author has not touched follow the phrases. */
  set(keys: (readonly [string, unknown])[], parts: Part[] = []) {
    const after = keys.reduce((table, [key, value]) => withValue(table, [key], value), this.table);
    const [was, is] = [this.table, after].map((table) => tableWords(this.schema, this.kind, table, this.style));
    for (const [key, words] of this.isPatch ? [] : is) {
      const text = textOf(this.table[key]);
      if (words !== null && words !== was.get(key) && (!text || text === was.get(key)))
        keys = [...keys, [key, words || null]];
    }
    for (const needs of new Set(parts.filter(isSaid).map((part) => part.phrase.needs))) {
      if (needs) void this.bench.append(needs);
    }
    void this.bench.edit(keys.map(([key, value]) => ({ path: [...this.path, key], value })));
  }
}
