// Zooms and pans a drawing by wheel, drag and pinch.

const CLOSEST = 5;
/** A press that strays fewer pixels than this is still a click. */
const SLACK = 6;

export class Camera {
  #surface;
  #whole = { x: 0, y: 0, width: 1, height: 1 };
  #scale = 1;
  /** The point that is looked at, from the middle of the drawing. */
  #x = 0;
  #y = 0;
  #fingers: Map<number, { x: number; y: number }> = new Map();
  #travelled = 0;

  constructor(surface: SVGSVGElement) {
    this.#surface = surface;
    surface.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 400), event);
    });
    surface.addEventListener("pointerdown", (event) => {
      this.#travelled = 0;
      this.#fingers.set(event.pointerId, { x: event.x, y: event.y });
    });
    surface.addEventListener("pointermove", (event) => this.#drag(event));
    window.addEventListener("pointerup", (event) => this.#fingers.delete(event.pointerId));
    window.addEventListener("pointercancel", (event) => this.#fingers.delete(event.pointerId));
    surface.addEventListener(
      "click",
      (event) => event.detail > 0 && this.#travelled > SLACK && event.stopPropagation(),
      true,
    );
  }

  /** Says where the whole drawing lies. */
  frame(x: number, y: number, width: number, height: number) {
    this.#whole = { x, y, width, height };
    this.#apply();
  }

  /** @param about The point of the screen that stays still. */
  zoom(factor: number, about?: { x: number; y: number }) {
    const scale = Math.min(Math.max(this.#scale * factor, 1), CLOSEST);
    if (about) {
      const box = this.#surface.getBoundingClientRect();
      const shift = (1 - this.#scale / scale) / this.#pixelsPerUnit();
      this.#x += (about.x - box.x - box.width / 2) * shift;
      this.#y += (about.y - box.y - box.height / 2) * shift;
    }
    this.#scale = scale;
    this.#apply();
  }

  #drag(event: PointerEvent) {
    const last = this.#fingers.get(event.pointerId);
    if (!last) return;
    const other = [...this.#fingers.values()].find((finger) => finger !== last);
    this.#fingers.set(event.pointerId, { x: event.x, y: event.y });
    this.#travelled += Math.hypot(event.x - last.x, event.y - last.y);
    if (other) {
      const spread = (point: { x: number; y: number }) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
      this.zoom(spread(event) / spread(last), other);
    } else {
      this.#x -= (event.x - last.x) / this.#pixelsPerUnit();
      this.#y -= (event.y - last.y) / this.#pixelsPerUnit();
      this.#apply();
    }
  }

  #pixelsPerUnit() {
    return this.#surface.getScreenCTM()?.a || 1;
  }

  #apply() {
    const { x, y, width, height } = this.#whole;
    const [seenWidth, seenHeight] = [width / this.#scale, height / this.#scale];
    const [spareX, spareY] = [(width - seenWidth) / 2, (height - seenHeight) / 2];
    this.#x = Math.min(Math.max(this.#x, -spareX), spareX);
    this.#y = Math.min(Math.max(this.#y, -spareY), spareY);
    this.#surface.setAttribute("viewBox", `${x + spareX + this.#x} ${y + spareY + this.#y} ${seenWidth} ${seenHeight}`);
    this.#surface.classList.toggle("zoomed", this.#scale > 1);
  }
}
