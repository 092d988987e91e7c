// The mods on offer, in groups, and a place to drop one's own.

import { useEffect, useState } from "preact/hooks";
import { Problems } from "../shared/Problems";
import { explain } from "../shared/api";
import type { Package, Problem } from "../shared/protocol";
import { importFile, isGame } from "../shared/works";
import type { Setup } from "./setup";

type Props = {
  offered: Package[];
  setup: Setup;
  problems: Problem[];
  change: (part: Partial<Setup>) => void;
  refresh: () => Promise<void>;
};

/** With no more mods than these there is no need to search, or to fold a group. */
const FEW = 8;

export function Mods({ offered, setup, problems, change, refresh }: Props) {
  const [words, setWords] = useState("");
  const [news, setNews] = useState("");
  const needers = requirements(offered, setup.mods);
  const isOn = ({ id }: Package) => setup.mods.includes(id) || needers.has(id);

  async function add(file: File | undefined) {
    if (!file) return;
    try {
      const mod = await importFile(file);
      await refresh();
      if (!mod.ruleset) return setNews(`${file.name} has a mistake in its first lines. Open it in the workshop.`);
      const others = { ruleset: mod.ruleset, mods: isGame(mod) ? [] : [mod.id], settings: {}, typed: "", seats: [] };
      const isForThis = mod.ruleset === setup.ruleset && !isGame(mod);
      change(isForThis ? { mods: [...new Set([...setup.mods, mod.id])] } : others);
      setNews(`${mod.title} has been added.`);
    } catch (error) {
      setNews(explain(error));
    }
  }

  useEffect(() => {
    const stop = new AbortController();
    const drop = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") add(event.dataTransfer.files[0]);
    };
    addEventListener("dragover", drop, stop);
    addEventListener("drop", drop, stop);
    return () => stop.abort();
  });

  const sought = words.trim().toLowerCase();
  const groups = new Map<string, Package[]>();
  for (const mod of offered.filter(({ id, name, doc }) => `${id} ${name} ${doc}`.toLowerCase().includes(sought))) {
    const group = mod.own ? "Your own" : mod.group || "Others";
    groups.set(group, [...(groups.get(group) ?? []), mod]);
  }
  const card = (mod: Package) => (
    <div key={mod.id}>
      <label class="card">
        <input
          type="checkbox"
          name="mod"
          value={mod.id}
          checked={isOn(mod)}
          disabled={needers.has(mod.id)}
          onChange={() =>
            change({ mods: isOn(mod) ? setup.mods.filter((id) => id !== mod.id) : [...setup.mods, mod.id] })
          }
        />
        <span>
          <b>{mod.name}</b>
          <small>{mod.doc}</small>
          {needers.has(mod.id) && <small class="needed">Comes with {needers.get(mod.id)}</small>}
        </span>
      </label>
      <Problems problems={problems.filter(({ mods }) => mods.includes(mod.id))} />
    </div>
  );
  return (
    <section id="mods">
      <div class="heading">
        <h3>Expansions and house rules</h3>
        {offered.length > FEW && (
          <input
            id="find-mod"
            type="search"
            placeholder="Find one"
            aria-label="Find a mod"
            onInput={(event) => setWords(event.currentTarget.value)}
          />
        )}
      </div>
      {[...groups].map(([name, mods], index) => (
        <details
          key={name}
          class="group"
          open={
            index === 0 ||
            !!sought ||
            offered.length <= FEW ||
            mods.some(({ id }) => setup.mods.includes(id)) ||
            undefined
          }
        >
          <summary>
            <b>{name}</b> {mods.length}
            {mods.filter(isOn).map((mod) => (
              <span class="chip">{mod.name}</span>
            ))}
          </summary>
          <div class="cards">{mods.map(card)}</div>
        </details>
      ))}
      {sought && groups.size === 0 && <p>None has those words.</p>}
      <label class="drop">
        <input
          type="file"
          class="unseen"
          accept=".toml,.zip"
          onChange={({ currentTarget }) => add(currentTarget.files?.[0]).then(() => (currentTarget.value = ""))}
        />
        Been sent a mod? Drop its file anywhere on this page, or <u>choose it</u>.
      </label>
      <p id="added" role="status">
        {news}
      </p>
    </section>
  );
}

/** The mods that ticked ones bring with them, each with the name of one that does. */
function requirements(offered: Package[], ticked: string[]) {
  const needers = new Map<string, string>();
  const visit = (id: string) => {
    const mod = offered.find((each) => each.id === id);
    for (const required of mod?.requires ?? []) {
      if (needers.has(required)) continue;
      needers.set(required, mod?.name ?? id);
      visit(required);
    }
  };
  ticked.forEach(visit);
  return needers;
}
