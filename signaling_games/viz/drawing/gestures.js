// Zoom and pan by wheel, drag and pinch.

const MAX_ZOOM = 20;
const CLICK_PIXELS = 5; // a pointer that travels further is dragging

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The part of a canvas that is in view, as the visitor's gestures move it. */
export class Viewport {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{ moved(): void, pointAt(event: PointerEvent): void, clickAt(event: PointerEvent): void }} owner
   */
  constructor(canvas, owner) {
    this.canvas = canvas;
    this.owner = owner;
    this.zoom = 1;
    this.pan = [0, 0];
    this.pointers = new Map();
    this.travelled = 0;
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    canvas.addEventListener("pointerdown", (event) => this.press(event));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => this.release(event));
    canvas.addEventListener("pointercancel", () => this.pointers.clear());
  }

  /** Zoom about a point of the canvas, by default its middle. */
  zoomBy(factor, point = null) {
    const { clientWidth, clientHeight } = this.canvas;
    const fixed = point ? [point[0] - clientWidth / 2, point[1] - clientHeight / 2] : [0, 0];
    const zoom = Math.min(Math.max(this.zoom * factor, 1), MAX_ZOOM);
    const moved = this.pan.map((at, axis) => fixed[axis] + ((at - fixed[axis]) * zoom) / this.zoom);
    this.pan = zoom > 1 ? moved : [0, 0];
    this.zoom = zoom;
    this.owner.moved();
  }

  panBy(move) {
    this.pan = this.pan.map((at, axis) => at + move[axis]);
    this.owner.moved();
  }

  /** In a notebook, the wheel scrolls past a map until that has been clicked. */
  wheel(event) {
    if (this.canvas.closest(".sg-panel") && !this.canvas.matches(":focus")) return;
    event.preventDefault();
    this.zoomBy(Math.exp(-event.deltaY / 400), [event.offsetX, event.offsetY]);
  }

  press(event) {
    if (!this.pointers.size) this.travelled = 0;
    this.pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    this.canvas.setPointerCapture(event.pointerId);
  }

  move(event) {
    const from = this.pointers.get(event.pointerId);
    if (!from) return this.owner.pointAt(event);
    const to = [event.offsetX, event.offsetY];
    const other = [...this.pointers.values()].find((point) => point !== from);
    this.pointers.set(event.pointerId, to);
    this.travelled += distance(from, to);
    if (other) this.zoomBy(distance(to, other) / (distance(from, other) || 1), other);
    else if (this.travelled > CLICK_PIXELS) this.panBy([to[0] - from[0], to[1] - from[1]]);
  }

  release(event) {
    if (this.pointers.delete(event.pointerId) && this.travelled <= CLICK_PIXELS) this.owner.clickAt(event);
  }
}
