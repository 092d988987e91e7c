// Lays out a seat's page.

import type { ComponentChild } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Icon } from "../shared/Icons";
import { Boards } from "../shared/board/Boards";
import type { About, Review, State } from "../shared/protocol";
import { seatColour } from "../shared/seats";
import { light } from "../shared/targets";
import { Proposal } from "./Back";
import { useClicksOnThings } from "./Card";
import { Header } from "./Header";
import { PanelView } from "./Panel";
import { Playtest } from "./Playtest";
import { Stage } from "./Stage";
import { Talk, useUnread } from "./Talk";
import { useAttention } from "./attention";
import { TableContext } from "./context";
import { Dock } from "./decision/Dock";
import { usePages } from "./pages";
import type { Seat } from "./seat";

/** On a phone, one of these fills the screen. */
const PARTS = [
  ["board", "Board", "map"],
  ["shared", "Table", "people"],
  ["own", "You", "cards"],
  ["talk", "Log, chat", "chat"],
] as const;

export function Table({ seat, about, state }: { seat: Seat; about: About; state: State }) {
  const [dialog, open] = useState<ComponentChild>(undefined);
  const [review, setReview] = useState<Review | undefined>(undefined);
  const view = (state.end && review?.view) || state.view;
  const boards = view?.boards ?? [];
  const parts = PARTS.filter(([id]) => id !== "board" || boards.length > 0);
  const [part, setPart] = useState<string>(parts[0][0]);
  const unread = useUnread(seat, about.game);
  useAttention(seat, state, about);
  useClicksOnThings(open);
  usePages(seat);
  useLayoutEffect(() => light());

  const panels = view?.panels.filter((panel) => panel.at === "side") ?? [];
  const own = panels.filter((panel) => panel.owner === state.seat);
  const others = panels.filter((panel) => panel.owner !== null && panel.owner !== state.seat);
  const shapes = Object.assign({}, ...boards.map((board) => board.shapes));
  return (
    <TableContext.Provider value={{ seat, state, about, shapes, open }}>
      <div
        class={`table showing-${part}${boards.length === 0 ? " boardless" : ""}`}
        style={{ "--you": seatColour(state.seat) }}
      >
        <Header stage={(state.end && review?.stage) || state.stage} />
        <div class="left">
          <aside id="shared" class="scrolls" aria-label="The table and the other players">
            {panels.map((panel) => panel.owner === null && <PanelView key={panel.id} panel={panel} isOpen />)}
            {others.map((panel) => (
              <PanelView key={panel.id} panel={panel} isOpen={state.seats.length < 3} />
            ))}
          </aside>
          <Talk heard={state.end ? review?.heard : undefined} unread={unread} />
        </div>
        <main id="boards">
          <Boards boards={boards} />
          <Stage panels={view?.panels.filter((panel) => panel.at === "stage") ?? []} />
        </main>
        <div class="right">
          <Dock review={review} onReview={setReview} />
          <aside id="own" class="scrolls" aria-label="Yours">
            {own.map((panel) => (
              <PanelView key={panel.id} panel={panel} isOpen />
            ))}
          </aside>
        </div>
        <div class="alerts">
          {seat.notice && (
            <p id="notice" role="alert" onClick={() => seat.notify("")}>
              {seat.notice}
            </p>
          )}
          <Proposal />
          <Playtest />
        </div>
        <nav class="parts" data-repeats>
          {parts.map(([id, name, icon]) => (
            <button type="button" aria-pressed={id === part} onClick={() => setPart(id)}>
              <Icon name={icon} />
              {name}
              {id === "talk" && unread.count > 0 && <b class="badge">{unread.count}</b>}
            </button>
          ))}
        </nav>
      </div>
      {dialog}
    </TableContext.Provider>
  );
}
