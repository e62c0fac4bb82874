// Run in a tab before the page. `layoutFaults()` lists what is clipped, overlaps or is too small.

const written = new WeakMap(); // canvas -> the boxes of its texts since it was last cleared
const { clearRect, fillText } = CanvasRenderingContext2D.prototype;

CanvasRenderingContext2D.prototype.clearRect = function (...area) {
  written.set(this.canvas, []);
  clearRect.apply(this, area);
};

CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
  const ink = this.measureText(text);
  const [one, other] = [
    { x: x - ink.actualBoundingBoxLeft, y: y - ink.actualBoundingBoxAscent },
    { x: x + ink.actualBoundingBoxRight, y: y + ink.actualBoundingBoxDescent },
  ].map((corner) => this.getTransform().transformPoint(corner));
  const box = new DOMRect(one.x, one.y, other.x - one.x, other.y - one.y);
  written.get(this.canvas)?.push({ text, box, size: parseFloat(this.font.match(/[\d.]+px/)) });
  fillText.call(this, text, x, y);
};

window.canvasTexts = (canvas) => written.get(canvas).map(({ text }) => text);

const SLACK = 1.5; // pixels
const CONTROLS = "button, select, input:not([type=file]), canvas, .sg-jar, .sg-bar";

const shared = (a, b) => {
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  return new DOMRect(left, top, Math.max(Math.min(a.right, b.right) - left, 0), Math.max(Math.min(a.bottom, b.bottom) - top, 0));
};
const overlap = (a, b) => shared(a, b).width > SLACK && shared(a, b).height > SLACK;
const outSideways = (box, frame) => box.left < frame.left - SLACK || box.right > frame.right + SLACK;
const outUpright = (box, frame) => box.top < frame.top - SLACK || box.bottom > frame.bottom + SLACK;

/** The lines of text and the controls under `root`, each with its box. */
function piecesOf(root) {
  const pieces = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const holder = node.parentElement;
    if (!node.data.trim() || holder.closest("select, .sg-toast, .sg-tip, .sg-jar")) continue;
    const range = new Range();
    range.selectNode(node);
    const size = parseFloat(getComputedStyle(holder).fontSize);
    for (const { left, top, width, height } of range.getClientRects()) {
      const box = new DOMRect(left, top + (height - 0.8 * size) / 2, width, 0.8 * size);
      pieces.push({ text: node.data.trim(), holder, box, size });
    }
  }
  for (const holder of root.querySelectorAll(CONTROLS)) {
    const text = `<${holder.localName} ${holder.ariaLabel ?? (holder.className || holder.textContent)}>`;
    pieces.push({ text, holder, box: holder.getBoundingClientRect(), isControl: true });
  }
  return pieces.filter(({ holder, box }) => box.width && holder.checkVisibility({ visibilityProperty: true }));
}

/** The part of a piece that is scrolled into view. What is cut off in any other way is a fault. */
function visiblePart({ text, holder, box }, root, faults) {
  let scrolls = false;
  for (let frame = holder; frame !== root.parentElement; frame = frame.parentElement) {
    const { overflowY, display } = getComputedStyle(frame);
    const bounds = frame === root && !root.matches("dialog") ? shared(root.getBoundingClientRect(), new DOMRect(0, 0, innerWidth, innerHeight)) : frame.getBoundingClientRect();
    if (display === "contents" || (overflowY === "visible" && frame !== root && !frame.matches("button, .sg-card"))) continue;
    scrolls ||= overflowY === "auto";
    const sideways = outSideways(box, bounds) && !frame.matches("pre");
    if (sideways || (!scrolls && outUpright(box, bounds))) faults.push(`${text} is cut off by .${frame.className}`);
    box = shared(box, bounds);
    if (!box.width || !box.height) break;
  }
  return box;
}

function overlaps(pieces, faults) {
  pieces.forEach((one, place) => {
    for (const other of pieces.slice(0, place)) {
      const nested = (a, b) => a.isControl && a.holder.contains(b.holder);
      if (overlap(one.box, other.box) && !nested(one, other) && !nested(other, one)) faults.push(`${one.text} overlaps ${other.text}`);
    }
  });
}

window.layoutFaults = (selector = ".sg") => {
  const root = document.querySelector("dialog[open]") ?? document.querySelector(selector);
  const faults = [];
  const pieces = piecesOf(root);
  const drawn = [...root.querySelectorAll("canvas")].map((canvas) => ({ canvas, texts: written.get(canvas) }));
  overlaps(pieces.map((piece) => ({ ...piece, box: visiblePart(piece, root, faults) })), faults);
  for (const { canvas, texts } of drawn) {
    const frame = new DOMRect(0, 0, canvas.width, canvas.height);
    if (!texts || canvas.clientHeight < 50) faults.push(`the canvas "${canvas.ariaLabel}" has no room`);
    overlaps(texts ?? [], faults);
    for (const { text, box } of texts ?? []) {
      if (outSideways(box, frame) || outUpright(box, frame)) faults.push(`${text} is cut off by its canvas`);
    }
  }
  for (const { text, size, holder, box, isControl } of [...pieces, ...drawn.flatMap(({ texts }) => texts ?? [])]) {
    if (size < 11.5) faults.push(`${text} is set in ${size} px`);
    if (isControl && holder.matches("button") && Math.min(box.width, box.height) < 24) faults.push(`${text} is too small to press`);
  }
  for (const ball of root.querySelectorAll(".sg-jars .sg-jar i:not(.sg-drawn)")) {
    const [box, jar] = [ball, ball.parentElement].map((one) => one.getBoundingClientRect());
    if (!ball.getAnimations().length && (outSideways(box, jar) || outUpright(box, jar))) faults.push("a ball is outside its jar");
  }
  return [...new Set(faults)];
};
