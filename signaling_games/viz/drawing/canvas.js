// Painting on a canvas.

import { MUTED } from "./colours.js";

export const FONT = "Roboto, sans-serif";

/** Keeps a canvas painted: when its size changes, and when asked, but at most once a frame. */
export class Painter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(pen: CanvasRenderingContext2D, width: number, height: number) => void} paint
   */
  constructor(canvas, paint) {
    this.canvas = canvas;
    this.paint = paint;
    this.request = 0;
    this.observer = new ResizeObserver(() => this.repaint());
    this.observer.observe(canvas);
    this.onFonts = () => this.repaint(); // `fonts.ready` would force a layout
    document.fonts.addEventListener("loadingdone", this.onFonts);
  }

  repaint() {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      const { clientWidth: width, clientHeight: height } = this.canvas;
      if (width && height) this.paint(freshPen(this.canvas, width, height), width, height);
    });
  }

  destroy() {
    this.observer.disconnect();
    document.fonts.removeEventListener("loadingdone", this.onFonts);
    cancelAnimationFrame(this.request);
  }
}

/** A blank canvas of this size, sharp on a dense screen. */
export function freshPen(canvas, width, height) {
  const density = Math.min(devicePixelRatio, 2);
  const [across, down] = [width, height].map((length) => Math.round(length * density));
  if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
  const pen = canvas.getContext("2d");
  pen.setTransform(density, 0, 0, density, 0, 0);
  pen.clearRect(0, 0, width, height);
  pen.lineJoin = "round";
  return pen;
}

export function stroke(pen, points, colour, width, dashes = []) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.setLineDash(dashes);
  Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
}

export function disc(pen, x, y, radius) {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

export function write(pen, text, x, y, textAlign = "center", fillStyle = MUTED, font = "13px") {
  Object.assign(pen, { textAlign, fillStyle, textBaseline: "middle", font: `${font} ${FONT}` });
  pen.fillText(text, x, y);
}
