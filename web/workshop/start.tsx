// The workshop's first screen: the host's own mods, and the ways to begin another.

import { useState } from "preact/hooks";
import { isSite } from "../shared/api";
import type { Origin, Starters, Work } from "../shared/protocol";
import { importFile } from "../shared/works";
import { ask, launchAddress, workAddress } from "./engine";
import { EntryMenu } from "./forms/inputs";
import { Naming } from "./naming";
import { useLoad, useTask } from "./task";

const EMPTY = { id: "", name: "A changed number or setting, or a copy of a card" };
const GAME = { id: "game", name: "A game of your own" };

export function Start({ starters }: { starters: Starters[] }) {
  const [ruleset, setRuleset] = useState(starters[0]?.ruleset.id ?? "");
  const offer = starters.find((it) => it.ruleset.id === ruleset);
  const works = useLoad(() => ask("desk/list", {}), []);
  const begin = async (origin: Origin) => void (location.hash = workAddress(await ask("desk/import", origin)));
  const task = useTask((work: () => Promise<unknown>) => work());
  const openFile = (file?: File) =>
    file && task.start(async () => (location.hash = workAddress(await importFile(file))));
  const remove = (work: Work) => {
    const kept = isSite ? "" : " It is moved to a folder called .removed, beside your other mods.";
    if (confirm(`Remove “${work.title}”?${kept}`))
      task.start(() => ask("desk/remove", { place: work.place }).then(() => works.restart()));
  };
  const openLink = (text: string) => {
    const link = /#(edit|play)=.*/s.exec(text.trim())?.[0];
    if (link) location.hash = link;
  };
  return (
    <main
      class="start"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => (event.preventDefault(), openFile(event.dataTransfer?.files[0]))}
    >
      <header>
        <h1>
          <img src="icon.svg" alt="" /> Workshop
        </h1>
        <a href="index.html">Play a game</a>
      </header>
      <p class="lead">Fill in a card, try it against bots, and send it to your group.</p>
      <p id="notice" role="alert">
        {task.failure ?? works.failure}
      </p>
      {!!works.result?.length && (
        <section>
          <h2>Your mods</h2>
          <ul class="works">
            {works.result.map((work) => (
              <li key={work.place}>
                <a href={workAddress(work)}>
                  <b>{work.title}</b> <small>{work.doc}</small>
                </a>
                <a href={launchAddress(work)} aria-label={`Play ${work.title}`}>
                  Play
                </a>
                <button class="quiet" aria-label={`Remove ${work.title}`} onClick={() => remove(work)}>
                  Remove
                </button>
              </li>
            ))}
          </ul>
          {isSite && <small>They are kept in this browser. To be safe, save a copy of each under Share.</small>}
        </section>
      )}
      <section>
        <h2>
          Make something for{" "}
          <EntryMenu label="Game" entries={starters.map((it) => it.ruleset)} value={ruleset} onChange={setRuleset} />
        </h2>
        <Naming
          choices={[EMPTY, ...(offer?.templates ?? [])]}
          onNamed={(template, name) => begin({ ruleset, template, name })}
        />
      </section>
      <section>
        <h2>Or start from</h2>
        <div class="ways">
          <label>
            A copy of a mod
            <EntryMenu
              label="A copy of a mod"
              entries={offer?.ruleset.mods ?? []}
              value=""
              onChange={(copy) => copy && task.start(() => begin({ ruleset, copy }))}
            />
          </label>
          <label>
            A .toml or .zip file, which you can also drop here
            <input
              type="file"
              accept=".toml,.txt,.zip"
              onChange={({ currentTarget }) => (openFile(currentTarget.files?.[0]), (currentTarget.value = ""))}
            />
          </label>
          <label>
            A link that a friend sent
            <input placeholder="Paste it here" onInput={(event) => openLink(event.currentTarget.value)} />
          </label>
          <Naming choices={[GAME]} onNamed={(_, game) => begin({ game })} />
        </div>
      </section>
    </main>
  );
}
