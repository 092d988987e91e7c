// A work that is open: its forms or its text, and beside them what it means and what can be done with it.

import { useEffect, useReducer, useState } from "preact/hooks";
import { download } from "../shared/files";
import type { Region, Starters } from "../shared/protocol";
import { isGame } from "../shared/works";
import { Bench } from "./bench";
import { ask, stop, workAddress } from "./engine";
import { Forms } from "./forms/outline";
import { stashed } from "./keeping";
import { Meaning, Problems } from "./panes/meaning";
import { Measure } from "./panes/measure";
import { Print } from "./panes/print";
import { Share } from "./panes/share";
import { Tests } from "./panes/tests";
import { Try } from "./panes/try";
import { useLoad } from "./task";
import { TextView } from "./text/editor";
import { Files } from "./text/files";

const PANES = { Card: Meaning, Try, Tests, Measure, Share, Print };

export function Shop({ place, starters }: { place: string; starters: Starters[] }) {
  const open = useLoad(async () => new Bench(await ask("desk/open", { place })), []);
  if (open.result) return <Open bench={open.result} starters={starters} />;
  return (
    <p class="waiting">
      {open.failure ?? "Opening…"} <a href="#">All mods</a>
      {open.failure && stashed(place).map((file) => <SaveText {...file} />)}
    </p>
  );
}

function SaveText({ path, text }: { path: string; text: string }) {
  return <button onClick={() => download(path, new Blob([text]))}>Save what you typed in {path}</button>;
}

function Open({ bench, starters }: { bench: Bench; starters: Starters[] }) {
  const { keeping } = bench;
  const { work } = keeping;
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const [view, setView] = useState<"Forms" | "Text">(isGame(work) ? "Text" : "Forms");
  const [pane, setPane] = useState<keyof typeof PANES>("Card");
  const [sought, seek] = useState<Region | null>(null);
  useEffect(() => {
    bench.onChange = () => redraw(undefined);
    bench.onChange();
    const warn = (event: Event) => void (bench.isSaved || event.preventDefault());
    const refuseFile = (event: DragEvent) => {
      if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") bench.tell("To open a file, choose Workshop at the top left, and drop it there.");
    };
    const listening = new AbortController();
    addEventListener("beforeunload", warn, listening);
    addEventListener("pagehide", (event) => event.persisted || bench.leave(), listening);
    addEventListener("dragover", refuseFile, listening);
    addEventListener("drop", refuseFile, listening);
    return () => (listening.abort(), keeping.close());
  }, [bench, keeping]);
  useEffect(() => {
    document.title = `${work.title} · Workshop`;
    history.replaceState(null, "", workAddress(work));
  }, [work]);

  const goTo = (region: Region) => {
    bench.show(bench.pathOf(region.file) ?? bench.path);
    setView("Text");
    seek({ ...region });
  };
  const tabs = <Name extends string>(label: string, names: Name[], current: Name, choose: (name: Name) => void) => (
    <div role="tablist" aria-label={label}>
      {names.map((name) => (
        <button role="tab" aria-selected={name === current} onClick={() => (seek(null), choose(name))}>
          {name}
        </button>
      ))}
    </div>
  );
  return (
    <div class="shop" aria-busy={!bench.isCurrent}>
      <header>
        <a href="#" aria-label="All mods">
          <img src="icon.svg" alt="" /> Workshop
        </a>
        <h1>{work.title}</h1>
        <small role="status" class={keeping.trouble ? "wrong" : ""}>
          {bench.isSaved ? "Saved" : keeping.trouble ? "Not saved yet" : "Saving…"}
        </small>
        {bench.isSlow && (
          <span>
            Still checking… <button onClick={stop}>Stop</button>
          </span>
        )}
      </header>
      <Notices bench={bench} />
      <main>
        <div class="bar">
          {tabs("View", ["Forms", "Text"], view, setView)}
          <Files bench={bench} canChange={view === "Text"} />
          {view === "Forms" && (
            <button class="quiet" data-repeats disabled={!bench.canUndo} onClick={() => bench.undo()}>
              ↶ Undo
            </button>
          )}
        </div>
        {view === "Forms" ? (
          <Forms
            bench={bench}
            starters={starters.find((it) => it.ruleset.id === work.ruleset)}
            onText={() => setView("Text")}
          />
        ) : (
          <TextView bench={bench} sought={sought} goTo={goTo} />
        )}
      </main>
      <aside>
        <div class="bar">{tabs("Tools", Object.keys(PANES) as (keyof typeof PANES)[], pane, setPane)}</div>
        <div class="panes">
          <Problems bench={bench} goTo={goTo} />
          {Object.entries(PANES).map(([name, Pane]) => (
            <div role="tabpanel" aria-label={name} key={name} hidden={name !== pane}>
              <Pane bench={bench} isShown={name === pane} />
            </div>
          ))}
        </div>
      </aside>
    </div>
  );
}

function Notices({ bench }: { bench: Bench }) {
  const { keeping } = bench;
  return (
    <div class="notices" role="alert">
      {bench.notice && (
        <p>
          {bench.notice} <button onClick={() => bench.tell("")}>OK</button>
        </p>
      )}
      {keeping.trouble && (
        <p>
          {keeping.trouble} {!keeping.isSaved && "What you have typed is kept in this browser until it can be saved."}
        </p>
      )}
      {[...keeping.files.values()].map((file) => {
        const button = (keep: "mine" | "theirs", text: string) => (
          <button onClick={() => keeping.settle(file, keep)}>{text}</button>
        );
        if (file.theirs !== undefined) {
          return (
            <p key={file.path}>
              {file.path} was {file.theirs ? "also changed" : "removed"} somewhere else. Which do you want?
              {button("mine", "Keep this page's version")}
              {button("theirs", file.theirs ? "Take the other one" : "Let it go")}
            </p>
          );
        }
        return (
          file.mine !== undefined && (
            <p key={file.path}>
              {file.path} was changed somewhere else, and this page now shows that.
              {button("theirs", "OK")}
              {button("mine", "Put mine back")}
            </p>
          )
        );
      })}
    </div>
  );
}
