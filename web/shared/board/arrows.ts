// Draws a plan's movement on the board.

import { svg } from "../dom";
import { cellOf } from "../targets";

/** Replaces the arrows with one to the cell of a thing from the cell of each of these others. */
export function drawArrows(from: string[], to: string | undefined) {
  document.querySelector(".arrows")?.remove();
  const end = cellOf(to);
  if (!end) return;
  const starts = new Set(from.map(cellOf).flatMap((cell) => (cell && cell !== end ? [cell] : [])));
  end.parentElement?.append(svg("g", { class: "arrows" }, ...[...starts].map((start) => arrow(start, end))));
}

function arrow(start: Element, end: Element) {
  const [[x, y], [toX, toY]] = [start, end].map((cell) =>
    ["x", "y"].map((axis) => Number(cell.getAttribute(`data-${axis}`))),
  );
  const tip = Math.hypot(toX - x, toY - y) - 52;
  return svg("path", {
    d: `M52-5H${tip - 26}V-16L${tip} 0 ${tip - 26} 16V5H52Z`,
    transform: `translate(${x} ${y}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`,
  });
}
