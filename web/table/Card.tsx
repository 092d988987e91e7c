// What a click on a cell, a figure or a card does: it picks the thing where that is safe, and otherwise shows it.

import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../shared/Dialog";
import { Player } from "../shared/Icons";
import type { Panel } from "../shared/protocol";
import { type Target, targetsAt, targetsWithin } from "../shared/targets";
import { type Note, noteAt, pageAbout } from "../shared/tooltip";
import { Marks } from "./Panel";
import { Why } from "./Why";
import { type Shared, useTable } from "./context";

export function useClicksOnThings(open: Shared["open"]) {
  useEffect(() => {
    const click = (event: MouseEvent | KeyboardEvent) => {
      const { target } = event;
      if (!(target instanceof Element) || target.closest("dialog, button, input")) return;
      const [own, note] = [targetsAt(target), noteAt(target)];
      // A finger has no other way to read a thing, so its tap never answers.
      const isTap = event instanceof PointerEvent && event.pointerType === "touch";
      if (own.length === 1 && (own[0].harmless || (target.closest(".surface") && !isTap))) return own[0].take();
      const targets = own.length > 0 ? own : targetsWithin(target);
      if (note || targets.length > 0)
        open(<Card note={note ?? { title: targets[0].label, lines: [] }} targets={targets} />);
    };
    const askWhy = (event: Event) => {
      const note = noteAt(event.target);
      if (event.type === "contextmenu" && !note?.about && !note?.why) return;
      event.preventDefault();
      open(<Why about={note?.why ?? note?.about ?? ""} />);
    };
    const press = (event: KeyboardEvent) => {
      if (!(event.target instanceof Element) || event.target.closest("input, dialog")) return;
      if (event.key === "?") askWhy(event);
      if (event.key === "Enter" && event.target.matches("li")) {
        event.preventDefault();
        click(event);
      }
    };
    const stop = new AbortController();
    document.addEventListener("click", click, stop);
    document.addEventListener("contextmenu", askWhy, stop);
    document.addEventListener("keydown", press, stop);
    return () => stop.abort();
  }, []);
}

function Card({ note, targets }: { note: Note; targets: Target[] }) {
  const { open, state } = useTable();
  const question = state.seat > 0 && (note.why ?? note.about);
  const [page, setPage] = useState<Panel | undefined>(undefined);
  useEffect(() => void pageAbout(note).then(setPage), [note]);
  return (
    <Dialog id="card" title={note.title} onClose={() => open()}>
      {note.owner ? <Player seat={note.owner} /> : null}
      {(page ?? note).lines.filter(Boolean).map((line) => (
        <p>{line}</p>
      ))}
      {page && (
        <div class="scrolls" tabIndex={0}>
          <Marks marks={page.marks} />
        </div>
      )}
      <div class="buttons">
        {question && (
          <button type="button" class="quiet" onClick={() => open(<Why about={question} />)}>
            Why?
          </button>
        )}
        {targets.map(({ label, take }) => (
          <button type="button" class="primary" onClick={() => (open(), take())}>
            {label === note.title ? `Choose ${label}` : label}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
