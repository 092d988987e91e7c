// Draws the marks that fill a cell. The caller clips them to its outline.

import { svg } from "../dom";
import { swirl } from "../figures";
import { INK, colourOf, radial, scatter, times } from "../paints";
import { seatColour } from "../seats";

type Between = ReturnType<typeof scatter>;
type Painter = (colour: string, between: Between, outline: string) => Element[];

const PAINTERS = new Map<string, Painter>([
  ["specks", specks],
  ["cloud", cloud],
  ["rocks", rocks],
  ["glow", (colour) => [svg("circle", { r: 115, fill: haze(colour) })]],
  ["sun", sun],
  ["swirl", (colour) => [svg("g", { transform: "rotate(-20) scale(2 1.45)", opacity: 0.75 }, swirl(colour))]],
  [
    "frame",
    (colour, _, d) => [
      svg("path", {
        d,
        fill: colour,
        "fill-opacity": 0.1,
        stroke: colour,
        "stroke-width": 13,
        "stroke-dasharray": "14 7",
      }),
    ],
  ],
]);

export function backdrop(mark: import("../protocol").Mark, seed: string, outline: string) {
  const colour = colourOf(mark.colour) ?? (mark.owner ? seatColour(mark.owner) : "#c5cde0");
  if (mark.shape?.startsWith("M")) return trail(colour, mark.shape);
  const paint = PAINTERS.get(mark.shape ?? "");
  return (
    paint?.(colour, scatter(seed + mark.shape), outline) ?? [svg("path", { d: outline, fill: colour, opacity: 0.5 })]
  );
}

function haze(colour: string) {
  return radial([
    [0, colour, 0.9],
    [0.5, colour, 0.4],
    [1, colour, 0],
  ]);
}

/**
 * A glowing line.
 * @param d Path data, in a cell that is 100 high.
 */
function trail(colour: string, d: string) {
  const stroke = (width: number) =>
    svg("path", {
      d,
      fill: "none",
      stroke: colour,
      "stroke-width": width,
      opacity: 1.4 / width,
      transform: "scale(1.74)",
    });
  return [9, 4.5, 1.4].map(stroke);
}

function specks(colour: string, between: Between) {
  const layer = (width: number) => {
    const d = times(
      Math.round(26 / width),
      () => `M${between(-100, 100).toFixed()} ${between(-87, 87).toFixed()}h0`,
    ).join("");
    return svg("path", {
      d,
      stroke: colour,
      "stroke-width": width,
      "stroke-linecap": "round",
      opacity: 0.2 + width / 6,
    });
  };
  const tint = haze(["#1d3a7a", "#37256b", "#144a5e"][Math.floor(between(0, 3))]);
  return [
    svg("circle", { cx: between(-60, 60), cy: between(-50, 50), r: 110, fill: tint, opacity: 0.45 }),
    ...[1, 1.6, 2.6].map(layer),
  ];
}

function cloud(colour: string, between: Between) {
  return times(14, (index) => {
    const [cx, cy, rx, ry] = [between(-60, 60), between(-45, 45), between(35, 80), between(18, 42)];
    const fill = haze(index % 4 === 3 ? "#ffd6f4" : colour);
    return svg("ellipse", {
      cx,
      cy,
      rx,
      ry,
      fill,
      opacity: index % 4 === 3 ? 0.25 : 0.5,
      transform: `rotate(${between(-60, 20)})`,
    });
  });
}

function rocks(colour: string, between: Between) {
  const shade = radial(
    [
      [0, "#fff", 0.15],
      [1, INK, 0.8],
    ],
    { cx: 0.25, cy: 0.2, r: 0.9 },
  );
  const rock = (index: number) => {
    const [x, y, size] = [between(-90, 90), between(-72, 72), index < 26 ? between(2, 5) : between(6, 15)];
    const corner = (turn: number) => {
      const reach = size * between(0.7, 1.15);
      return `${x + reach * Math.cos(turn * 0.785)},${y + reach * Math.sin(turn * 0.785)}`;
    };
    const points = times(8, corner).join(" ");
    return [svg("polygon", { points, fill: colour }), svg("polygon", { points, fill: shade })];
  };
  return [svg("circle", { r: 110, fill: haze(colour), opacity: 0.25 }), ...times(42, rock).flat()];
}

function sun(colour: string, between: Between) {
  const ray = () =>
    svg("ellipse", {
      rx: between(70, 115),
      ry: between(2, 6),
      fill: haze("#ffe2a8"),
      opacity: 0.6,
      transform: `rotate(${between(0, 180)})`,
    });
  const core = radial([
    [0, "#fff", 1],
    [0.45, "#fff3c4", 1],
    [0.7, colour, 0.7],
    [1, colour, 0],
  ]);
  return [svg("circle", { r: 125, fill: haze(colour) }), ...times(12, ray), svg("circle", { r: 58, fill: core })];
}
