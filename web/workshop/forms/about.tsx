// The form of a work's manifest.

import type { Package } from "../../shared/protocol";
import type { Bench } from "../bench";
import { tableAt, textOf } from "../values";
import { EntryMenu, Row } from "./inputs";

const TEXTS = { name: "Name", doc: "In a sentence", author: "Author", version: "Version" };

export function requiresOf(manifest: Record<string, unknown>) {
  return [manifest.requires ?? []].flat().map(textOf);
}

export function AboutForm({ bench, table, mods }: { bench: Bench; table: string; mods: Package[] }) {
  const manifest = tableAt(bench.values, [table]);
  const set = (key: string, value: unknown) => bench.edit([{ path: [table, key], value }]);
  const requires = requiresOf(manifest);
  const require = (ids: string[]) => set("requires", ids.length > 0 ? ids : null);
  const others = mods.filter(({ id }) => id !== manifest.id && !requires.includes(id));
  return (
    <section class="box">
      {Object.entries(TEXTS).map(([key, label]) => (
        <Row label={label} key={key}>
          <input
            aria-label={label}
            value={textOf(manifest[key])}
            onInput={(event) => set(key, event.currentTarget.value || null)}
          />
        </Row>
      ))}
      {table === "mod" && mods.length > 0 && (
        <Row label="Played with" hint="Expansions and other mods that are always loaded with this one.">
          <div class="chips">
            {requires.map((id) => {
              const name = mods.find((it) => it.id === id)?.name ?? id;
              return (
                <span class="chip" key={id}>
                  <button aria-label={`Not with ${name}`} onClick={() => require(requires.filter((it) => it !== id))}>
                    −
                  </button>
                  {name}
                </span>
              );
            })}
            <EntryMenu
              key={requires.join()}
              label="Add a mod"
              entries={others}
              value=""
              none="+ Add"
              onChange={(id) => id && require([...requires, id])}
            />
          </div>
        </Row>
      )}
    </section>
  );
}
