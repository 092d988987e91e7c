// Draws a mark's shape, in a box from -50 to 50.

import { svg } from "./dom";
import { INK, clip, colourOf, radial, scatter, times } from "./paints";
import { emblemPath, seatColour } from "./seats";

import type { Board, Mark } from "./protocol";

export type Shapes = Board["shapes"];

const DISC = "M-50 0a50 50 0 1 0 100 0a50 50 0 1 0-100 0Z";

/** The plain shapes, which have room for their owner's emblem. */
const SOLID = new Map([
  ["disc", DISC],
  ["square", "M-44-44H44V44H-44Z"],
  ["diamond", "M0-50 50 0 0 50-50 0Z"],
  ["triangle", "M0-60 56 38H-56Z"],
]);

const OPEN = new Map([
  ["ring", `${DISC}M-32 0a32 32 0 1 0 64 0a32 32 0 1 0-64 0Z`],
  ["star", "M0-52 13-17 50-16 21 7 31 43 0 22-31 43-21 7-50-16-13-17Z"],
  ["cross", "M-35-48 0-13 35-48 48-35 13 0 48 35 35 48 0 13-35 48-48 35-13 0-48-35Z"],
]);

export function figure(mark: Mark, shapes: Shapes) {
  const colour = colourOf(mark.colour) ?? (mark.owner ? seatColour(mark.owner) : "#c5cde0");
  const shape = mark.shape ?? "disc";
  const own = Object.hasOwn(shapes, shape) ? shapes[shape] : undefined;
  if (!own && shape === "ball") return ball(colour, mark.about ?? mark.label ?? "");
  if (!own && shape === "swirl") return swirl(colour);

  const path = own ?? SOLID.get(shape) ?? OPEN.get(shape);
  const drawing = svg("g", {}, svg("path", { class: "figure", d: path ?? DISC, fill: colour }));
  if (mark.owner) drawing.append(svg("path", { d: path ?? DISC, "fill-rule": "evenodd", fill: sheen() }));
  if (!path) {
    drawing.append(svg("text", { class: "initial", fill: INK }, [...(mark.label ?? shape)][0]));
  } else if (mark.owner && wearsEmblem(mark, shapes)) {
    drawing.append(svg("path", { d: emblemPath(mark.owner), fill: INK, opacity: 0.6, transform: "scale(.48)" }));
  }
  return drawing;
}

/** Whether a mark's figure says whose it is by more than its colour. */
export function wearsEmblem(mark: Mark, shapes: Shapes) {
  const shape = mark.shape ?? "disc";
  return SOLID.has(shape) && !Object.hasOwn(shapes, shape);
}

export function swirl(colour: string) {
  const arm = "M0-13C22-20 42-2 36 34 32 6 18-8 0-13Z";
  return svg(
    "g",
    {},
    svg("circle", {
      r: 58,
      fill: radial([
        [0.2, colour, 0.9],
        [0.55, colour, 0.3],
        [1, colour, 0],
      ]),
    }),
    ...times(7, (index) =>
      svg("path", { d: arm, fill: colour, opacity: 0.75, transform: `rotate(${(index * 360) / 7})` }),
    ),
    svg("circle", { r: 21, fill: INK, stroke: "#fff", "stroke-opacity": 0.7, "stroke-width": 1.5 }),
  );
}

function sheen() {
  return radial(
    [
      [0, "#fff", 0.35],
      [0.55, "#fff", 0],
      [1, "#000", 0.25],
    ],
    { cx: 0.3, cy: 0.2, r: 0.9 },
  );
}

/** A lit sphere, with bands or blotches of its own. */
function ball(colour: string, seed: string) {
  const between = scatter(seed);
  const banded = between(0, 1) < 0.4;
  const tone = () => (between(0, 1) < 0.5 ? "#fff" : INK);
  const feature = () => {
    const [rx, ry] = banded ? [70, between(2, 7)] : [between(8, 26), between(5, 13)];
    const [cx, cy] = [banded ? 0 : between(-45, 45), between(-46, 46)];
    return svg("ellipse", { cx, cy, rx, ry, fill: tone(), opacity: between(0.08, 0.22) });
  };
  return svg(
    "g",
    {},
    svg("circle", {
      r: 66,
      fill: radial([
        [0.7, colour, 0.5],
        [1, colour, 0],
      ]),
    }),
    svg("circle", { r: 50, fill: colour }),
    svg("circle", { r: 50, fill: `hsl(${between(0, 360)} 80% 55%)`, opacity: 0.14 }),
    svg("g", { "clip-path": clip(DISC), transform: `rotate(${between(-30, 30)})` }, ...times(banded ? 9 : 16, feature)),
    svg("circle", {
      r: 50,
      fill: radial(
        [
          [0, "#fff", 0.4],
          [0.4, "#fff", 0],
          [0.6, INK, 0.15],
          [1, INK, 0.88],
        ],
        { cx: 0.3, cy: 0.25, r: 0.85 },
      ),
    }),
  );
}
