// Small drawings that stand in a line of text.

import { useLayoutEffect, useRef } from "preact/hooks";
import { type Shapes, figure } from "./figures";
import type { Mark } from "./protocol";
import { emblemPath, seatColour, seatName } from "./seats";

const STROKES = {
  back: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  book: "M12 6c-2-2-5-2-9-2v15c4 0 7 0 9 2 2-2 5-2 9-2V4c-4 0-7 0-9 2v15",
  help: "M8 8.5a4 4 0 1 1 6 3.5c-1.400 .8-2 1.600-2 3M12 20v.1",
  close: "M6 6l12 12M18 6 6 18",
  fold: "M6 9l6 6 6-6",
  tick: "M5 13l4 4L19 7",
  warning: "M12 3 2 21h20ZM12 10v4M12 17.500v.1",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  map: "M7 3.500h10l5 8.500-5 8.500H7L2 12Z",
  people: "M9 11a4 4 0 1 0 0-8 4 4 0 0 0 0 8M2 21a7 7 0 0 1 14 0M16 3.500a4 4 0 0 1 0 7M22 21a7 7 0 0 0-4-6.300",
  cards: "M8 3h12v15H8ZM4 7v15h12",
  chat: "M4 4h16v12H10l-6 5Z",
};

export function Icon({ name }: { name: keyof typeof STROKES }) {
  return (
    <svg class={`icon stroke ${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
}

/** @param named Whether it says more than the words beside it. */
export function Emblem({ seat, named }: { seat: number; named?: boolean }) {
  const role = named ? { role: "img" as const, "aria-label": seatName(seat) } : { "aria-hidden": true };
  return (
    <svg class="icon" viewBox="-55 -55 110 110" {...role}>
      <path d={emblemPath(seat)} fill={seatColour(seat)} />
    </svg>
  );
}

export function Player({ seat, name = seatName(seat) }: { seat: number; name?: string }) {
  return (
    <b class="player" style={{ color: seatColour(seat) }}>
      <Emblem seat={seat} />
      {name}
    </b>
  );
}

/** A mark's shape, as the board draws it. */
export function Figure({ mark, shapes }: { mark: Mark; shapes: Shapes }) {
  const root = useRef<SVGSVGElement>(null);
  useLayoutEffect(
    () => root.current?.replaceChildren(figure(mark, shapes)),
    [mark.shape, mark.colour, mark.owner, mark.about],
  );
  return mark.shape ? <svg ref={root} class="icon shape" viewBox="-56 -56 112 112" aria-hidden="true" /> : null;
}
