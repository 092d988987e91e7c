// Everything that can be read at any time: the rules' own reference, every component, and what the mods change.

import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../shared/Dialog";
import { Changes } from "../shared/Problems";
import { explain } from "../shared/api";
import type { Component, Panel, Reference } from "../shared/protocol";
import { useStored } from "../shared/stored";
import { PanelView } from "./Panel";
import { useTable } from "./context";

const MODS = "What the mods change";
const MOST_FOUND = 60;

export function Library() {
  const { seat, about, open } = useTable();
  const [books, setBooks] = useState<[Panel[], Reference] | string>("");
  const [kept, setChapter] = useStored("chapter", "");
  const [words, setWords] = useState("");
  useEffect(() => {
    const asked = Promise.all([seat.ask<Panel[]>("sheets"), seat.ask<Reference>("reference")]);
    asked.then(setBooks, (error) => setBooks(explain(error)));
  }, []);
  const [sheets, { kinds }] = typeof books === "string" ? [[], { kinds: [] }] : books;
  const chapterOf = (panel: Panel) => panel.group || panel.title;
  const size = (chapter: string) => sheets.flatMap((panel) => (chapterOf(panel) === chapter ? panel.marks : [])).length;
  const largestFirst = [...new Set(sheets.map(chapterOf))].sort((a, b) => size(b) - size(a));
  const own = [...largestFirst, ...(about.changes.length > 0 ? [MODS] : [])];
  const chapters = [...own, ...kinds.map(({ id }) => id)];
  const chapter = chapters.includes(kept) ? kept : chapters[0];
  const tab = (id: string, name: string) => (
    <button type="button" aria-pressed={!words && id === chapter} onClick={() => (setChapter(id), setWords(""))}>
      {name}
    </button>
  );
  const sought = words.trim().toLowerCase();
  const has = (text: string) => text.toLowerCase().includes(sought);
  const mentions = (it: Component) => has(it.text) || it.abilities.some(({ name, text }) => has(`${name} ${text}`));
  const all = kinds.flatMap(({ name, entries }) => entries.map((component) => ({ kind: name, component })));
  const pages = sheets.filter((panel) => has(panel.title));
  // A page with marks is about components, which are found in their own right.
  const passages = sheets
    .filter((panel) => !pages.includes(panel) && panel.marks.length === 0)
    .map((panel) => ({ ...panel, lines: panel.lines.filter(has) }))
    .filter(({ lines }) => lines.length > 0);
  const named = all.filter(({ component }) => has(component.name));
  const mentioning = all.filter(({ component }) => !has(component.name) && mentions(component));
  const related = all.filter(
    ({ component }) => !has(component.name) && !mentions(component) && component.facts.some(({ text }) => has(text)),
  );
  const pageView = (panel: Panel) => <PanelView key={panel.id} panel={panel} isOpen />;
  const componentView = (each: (typeof all)[number]) => <ComponentView key={each.component.entry} {...each} />;
  // A page is long, so several of them would bury the cards.
  const [leading, trailing] = pages.length === 1 ? [pages, []] : [[], pages];
  const found = [
    ...leading.map(pageView),
    ...passages.map(pageView),
    ...[...named, ...mentioning, ...related].map(componentView),
    ...trailing.map(pageView),
  ];
  return (
    <Dialog id="library" title="Look up" onClose={() => open()}>
      <nav class="scrolls" data-repeats>
        <input
          type="search"
          autofocus={matchMedia("(hover: hover)").matches}
          placeholder="Search everything"
          aria-label="Search everything"
          value={words}
          onInput={(event) => setWords(event.currentTarget.value)}
        />
        {own.map((name) => tab(name, name))}
        {kinds.length > 0 && <h3>In the box</h3>}
        {kinds.map(({ id, name }) => tab(id, name))}
      </nav>
      <div class="pages scrolls" key={sought ? "" : chapter} tabIndex={0}>
        {typeof books === "string" && <p>{books}</p>}
        {sought ? (
          <div class="leaves found">
            {found.slice(0, MOST_FOUND)}
            {found.length === 0 && <p>Nothing has those words.</p>}
          </div>
        ) : chapter === MODS ? (
          <Changes mods={about.changes} />
        ) : (
          <div class="leaves">
            {sheets.map((panel) => chapterOf(panel) === chapter && <PanelView key={panel.id} panel={panel} isOpen />)}
            {kinds
              .find(({ id }) => id === chapter)
              ?.entries.map((component) => (
                <ComponentView component={component} />
              ))}
          </div>
        )}
      </div>
    </Dialog>
  );
}

function ComponentView({ component, kind }: { component: Component; kind?: string }) {
  return (
    <article class="panel component">
      <h2>
        {component.name} <small>{kind}</small>
      </h2>
      {component.text && <p>{component.text}</p>}
      {component.abilities.map(({ name, text }) => (
        <p>
          <b>{name}.</b> {text}
        </p>
      ))}
      <ul class="chips">
        {component.facts.map(({ name, text }) => (
          <li>
            <span class="text">{name}</span> {text}
          </li>
        ))}
      </ul>
    </article>
  );
}
