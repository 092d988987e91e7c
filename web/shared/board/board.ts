// A board on the page: its cells, and moving among them by keyboard.

import "./board.css";
import { Camera } from "./camera";
import { HEIGHT, centre, drawCell } from "./cell";
import { Drawn, button, el, svg } from "../dom";

const ARROWS = new Map([
  ["ArrowLeft", [-1, -0.1]],
  ["ArrowRight", [1, 0.1]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

export class BoardView {
  #cells = new Drawn();
  #surface = svg("svg", {
    class: "surface",
    role: "group",
    "aria-label": "The board. The arrow keys move from cell to cell.",
  });
  #camera = new Camera(this.#surface);

  element = el(
    "div",
    { class: "board" },
    this.#surface,
    el(
      "div",
      { class: "zoom", "data-repeats": true },
      button({ "aria-label": "Zoom in" }, () => this.#camera.zoom(1.4), "+"),
      button({ "aria-label": "Zoom out" }, () => this.#camera.zoom(1 / 1.4), "−"),
      button({ "aria-label": "Show the whole board" }, () => this.#camera.zoom(0), "Fit"),
    ),
  );

  constructor() {
    this.#surface.addEventListener("keydown", (event) => this.#step(event));
  }

  update(board: import("../protocol").Board) {
    const focused = this.#surface.querySelector(".cell:focus")?.getAttribute("transform");
    this.#cells.sync(this.#surface, board.cells, (cell) => drawCell(cell, board));
    const centres = board.cells.map((cell) => centre(cell, board));
    const [xs, ys] = [centres.map(({ x }) => x), centres.map(({ y }) => y)];
    const margin = HEIGHT * 0.6;
    if (centres.length > 0) {
      const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
      this.#camera.frame(x, y, Math.max(...xs) + margin - x, Math.max(...ys) + margin - y);
    }
    if (focused)
      this.#all()
        .find((cell) => cell.getAttribute("transform") === focused)
        ?.focus();
    if (!this.#surface.querySelector("[tabindex='0']")) this.#all()[0]?.setAttribute("tabindex", "0");
  }

  #all() {
    return [...this.#surface.querySelectorAll<SVGGElement>(".cell")];
  }

  #step(event: KeyboardEvent) {
    const from = event.target;
    if (!(from instanceof SVGGElement)) return;
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      from.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    }
    const [dx, dy] = ARROWS.get(event.key) ?? [];
    if (dx === undefined) return;
    event.preventDefault();
    const offset = (cell: SVGGElement) =>
      ["x", "y"].map((axis) => Number(cell.dataset[axis]) - Number(from.dataset[axis]));
    const distance = (cell: SVGGElement) => Math.hypot(offset(cell)[0] - dx * HEIGHT, offset(cell)[1] - dy * HEIGHT);
    const ahead = this.#all().filter((cell) => offset(cell)[0] * dx + offset(cell)[1] * dy > HEIGHT / 3);
    const to = ahead.sort((a, b) => distance(a) - distance(b))[0];
    if (!to) return;
    for (const cell of this.#all()) cell.setAttribute("tabindex", cell === to ? "0" : "-1");
    to.focus();
  }
}
