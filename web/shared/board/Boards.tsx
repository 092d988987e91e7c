// The boards of a view, among the page's other parts.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Board } from "../protocol";
import { BoardView } from "./board";

export function Boards({ boards }: { boards: Board[] }) {
  return boards.map((board) => <Drawn key={board.id} board={board} />);
}

function Drawn({ board }: { board: Board }) {
  const root = useRef<HTMLDivElement>(null);
  const [view] = useState(() => new BoardView());
  useLayoutEffect(() => root.current?.append(view.element), []);
  useLayoutEffect(() => view.update(board), [board]);
  return <div class="board-place" ref={root} />;
}
