// Draws one cell, and lays out its marks. A cell is 174 units high, with its centre at 0,0.

import { backdrop } from "./backdrops";
import { svg } from "../dom";
import { type Shapes, figure, wearsEmblem } from "../figures";
import { INK, clip, colourOf, radial } from "../paints";
import { emblemPath, seatColour, seatName } from "../seats";
import { standsFor } from "../targets";
import { describe, describeMark } from "../tooltip";

import type { Board, Cell, Mark } from "../protocol";
export type Item = { drawing: Element; width: number };

export const HEIGHT = 174;
const OUTLINES = {
  hex: "M98 0 49 85H-49L-98 0-49-85H49Z",
  square: "M-84-70q0-14 14-14H70q14 0 14 14V70q0 14-14 14H-70q-14 0-14-14Z",
};

export function drawCell(cell: Cell, board: Board) {
  const outline = board.grid === "hex" ? OUTLINES.hex : OUTLINES.square;
  const { x, y } = centre(cell, board);
  const isFree = (mark: Mark) =>
    !mark.on || !cell.marks.some((other) => other.about === mark.on && other.at === "middle" && !other.on);
  const at = (place: string) => cell.marks.filter((mark) => mark.at === place && isFree(mark) && mark.shape !== "tag");
  const tags = cell.marks.filter((mark) => mark.shape === "tag" && isFree(mark)).map(tag);
  const middle = at("middle").map((mark) => centrepiece(mark, cell, board.shapes));
  const contents = inWords(cell);

  const element = svg(
    "g",
    {
      class: `cell ${board.grid}${cell.covered ? " covered" : ""}`,
      transform: `translate(${x} ${y})`,
      role: "button",
      "aria-label": [cell.title, ...contents].filter(Boolean).join(", "),
      tabindex: -1,
      "data-x": x,
      "data-y": y,
    },
    svg("path", { class: "ground", d: outline }),
    svg("g", { "clip-path": clip(outline) }, ...at("back").flatMap((mark) => backdrop(mark, cell.id, outline))),
    cell.owner !== null &&
      svg("path", { class: "border", d: outline, stroke: seatColour(cell.owner), fill: rim(seatColour(cell.owner)) }),
    svg("path", { class: "halo", d: outline }),
    svg(
      "text",
      {
        class: "title",
        y: at("top").length > 0 ? 77 : -72,
        x: at("top").length > 0 && at("bottom").length > 0 ? -32 : 0,
      },
      cell.title,
    ),
    row(middle, middle.length > 0 && at("top").length > 0 ? 2 : 0, 172, 6),
    ...troops(at("top"), board.shapes, middle.length > 0 ? -60 : -24),
    row(figures(at("bottom"), board.shapes), 72, 80, 1),
    ...(middle.length > 0
      ? [row(tags, at("top").length === 0 ? -50 : at("bottom").length === 0 ? 66 : -34, 116, 2)]
      : tags.slice(0, 3).map((each, index) => row([each], 14 + 19 * index, 140, 0))),
    svg("g", { transform: "translate(-68 0)" }, row(figures(at("corner"), board.shapes), -20, 34, 0)),
    ...(cell.marks.length > 0 ? [] : writing(cell.lines)),
  );
  describe(element, { title: cell.title, owner: cell.owner, about: cell.id, lines: contents });
  return standsFor(element, [cell.id, ...cell.about]);
}

/** What is in a cell. Its own lines are written for a terminal, so they serve only where it has no marks. */
function inWords({ marks, lines }: Cell) {
  if (marks.length === 0) return lines;
  const counted = ({ count, label, text }: Mark) =>
    [(count ?? 1) !== 1 && count, label ?? text].filter(Boolean).join(" ");
  const isFigure = (mark: Mark) =>
    mark.owner && mark.shape !== "tag" && (mark.at !== "middle" || mark.on || !mark.colour);
  const figures = marks.filter(isFigure);
  const told = ({ at, label, text, detail, owner }: Mark) =>
    [[label, text !== label && text].filter(Boolean).join(" "), at === "back" && detail, owner && seatName(owner)]
      .filter(Boolean)
      .join(": ");
  const held = (owner: number) =>
    [seatName(owner), figures.flatMap((mark) => (mark.owner === owner && counted(mark)) || []).join(", ")]
      .filter(Boolean)
      .join(": ");
  const owners = new Set(figures.map(({ owner }) => owner ?? 0));
  return [...new Set([...marks.filter((mark) => !isFigure(mark)).map(told), ...[...owners].map(held)])].filter(Boolean);
}

export function centre({ x, y }: Cell, { grid }: Board) {
  return grid === "hex" ? { x: 151 * x, y: HEIGHT * (y + x / 2) } : { x: HEIGHT * x, y: HEIGHT * y };
}

function rim(colour: string) {
  return radial(
    [
      [0.55, colour, 0],
      [1, colour, 0.26],
    ],
    { r: 0.58 },
  );
}

function cut(line: string) {
  return line.length > 17 ? `${line.slice(0, 16)}…` : line;
}

function writing(lines: string[]) {
  const shown = lines.slice(0, 6);
  return shown.map((line, index) =>
    svg("text", { class: "line", y: 20 * (index - (shown.length - 1) / 2) }, cut(line)),
  );
}

/** Items side by side, shrunk if they do not fit. */
function row(items: Item[], y: number, room: number, gap: number) {
  const width = widthOf(items, gap);
  let x = -width / 2;
  const placed = items.map((item) => {
    const element = svg("g", { transform: `translate(${x + item.width / 2} 0)` }, item.drawing);
    x += item.width + gap;
    return element;
  });
  return svg("g", { transform: `translate(0 ${y}) scale(${Math.min(1, room / Math.max(width, 1))})` }, ...placed);
}

function widthOf(items: Item[], gap: number) {
  return items.reduce((sum, item) => sum + item.width + gap, -gap);
}

/** The marks at the top, in two rows if one would be too small to read. */
function troops(marks: Mark[], shapes: Shapes, y: number) {
  const items = figures(marks, shapes);
  if (widthOf(items, 1) < 165) return [row(items, y + 6, 124, 1)];
  const half = Math.floor(items.length / 2);
  return [row(items.slice(0, half), y - 6, 104, 1), row(items.slice(half), y + 19, 134, 1)];
}

/** Small marks, with an emblem before each owner's run of those that cannot wear one. */
function figures(marks: Mark[], shapes: Shapes): Item[] {
  return marks.flatMap((mark, index) => {
    const size = sizeOf(mark, 16);
    const count = (mark.count ?? 1) === 1 ? "" : String(mark.count);
    const extra = count.length * 9;
    const drawing = marked(
      mark,
      svg("rect", {
        class: "halo",
        x: -(size + extra) / 2 - 1,
        y: -size / 2 - 2,
        width: size + extra + 2,
        height: size + 4,
        rx: 6,
      }),
      svg("g", { class: "body", transform: `translate(${-extra / 2} 0) scale(${size / 100})` }, figure(mark, shapes)),
      count && svg("text", { class: "count", x: size / 2 - 1, y: size / 2 - 7 }, count),
      mark.text && svg("text", { class: "count", x: -extra / 2 }, mark.text),
    );
    const item = { drawing, width: size + extra };
    const leads = mark.owner && mark.owner !== marks[index - 1]?.owner && !wearsEmblem(mark, shapes);
    return leads && mark.owner ? [{ drawing: badge(mark.owner, 10), width: 10 }, item] : [item];
  });
}

/** A mark that is only words. */
function tag(mark: Mark): Item {
  const words = cut(mark.text ?? mark.label ?? "") + ((mark.count ?? 1) > 1 ? " …" : "");
  const width = words.length * 6.3 + 12;
  const box = { x: -width / 2, y: -8, width, height: 16, rx: 8 };
  const edge = colourOf(mark.colour) ?? (mark.owner ? seatColour(mark.owner) : "#8ea0d4");
  const parts = [
    svg("rect", { ...box, fill: INK, stroke: edge }),
    svg("rect", { ...box, class: "halo" }),
    svg("text", { class: "tag" }, words),
  ];
  return { drawing: marked({ ...mark, count: undefined, label: mark.label ?? mark.text }, ...parts), width };
}

/** A mark in the middle, with its name under it and other marks on it. */
function centrepiece(mark: Mark, cell: Cell, shapes: Shapes): Item {
  const size = sizeOf(mark, 34);
  const radius = size / 2;
  const riders = cell.marks.filter((other) => other.on && other.on === mark.about);
  const tags = riders.filter((rider) => rider.shape === "tag");
  const [pinned, standing] = [true, false].map((corner) =>
    riders.filter((rider) => !tags.includes(rider) && (rider.at === "corner") === corner),
  );
  const ringed = mark.owner && mark.colour ? mark.owner : undefined;
  const named = mark.label && size < 110;
  const crowded = cell.marks.filter((other) => other.at === "middle" && !other.on).length > 1;
  const squeezed =
    crowded && (mark.label?.length ?? 0) > 9 ? { textLength: size + 12, lengthAdjust: "spacingAndGlyphs" } : {};
  const body = marked(
    mark,
    svg("circle", { class: "halo", r: radius + 6 }),
    svg("g", { class: "body", transform: `scale(${size / 100})` }, figure(mark, shapes)),
    ringed !== undefined && svg("circle", { class: "holder", r: radius + 1.5, stroke: seatColour(ringed) }),
    ringed !== undefined &&
      svg("g", { transform: `translate(${-radius * 0.76} ${-radius * 0.76})` }, badge(ringed, 14)),
    svg(
      "text",
      { class: "value", y: standing.length > 0 ? -radius * 0.25 : 0 },
      [mark.text, mark.count === 1 ? undefined : mark.count].filter((part) => part !== undefined).join(" "),
    ),
    named && svg("text", { class: "name", y: radius + 13, ...squeezed }, mark.label),
  );
  const onIt = figures(standing, shapes);
  const drawing = svg(
    "g",
    {},
    body,
    svg("g", { transform: `translate(${radius * 0.76} 0)` }, row(figures(pinned, shapes), -radius * 0.76, 36, 0)),
    row(
      ringed !== undefined && standing[0]?.owner === ringed && onIt.length > standing.length ? onIt.slice(1) : onIt,
      radius * 0.56,
      size + 16,
      0,
    ),
    row(tags.map(tag), radius + 29, crowded ? size + 12 : 120, 2),
  );
  return { drawing, width: size + 10 };
}

function marked(mark: Mark, ...parts: import("../dom").Child[]) {
  const element = svg("g", { class: `mark${mark.faded ? " faded" : ""}` }, ...parts);
  if (mark.label || mark.detail) describeMark(element, mark);
  return mark.about ? standsFor(element, [mark.about], mark.owner) : element;
}

function badge(seat: number, size: number) {
  const attributes = {
    d: emblemPath(seat),
    fill: seatColour(seat),
    stroke: INK,
    "stroke-width": 30,
    "paint-order": "stroke",
  };
  return svg("path", { ...attributes, transform: `scale(${size / 100})`, "aria-label": seatName(seat) });
}

function sizeOf(mark: Mark, usual: number) {
  return (Math.min(Math.max(mark.size ?? usual, 4), 100) * HEIGHT) / 100;
}
