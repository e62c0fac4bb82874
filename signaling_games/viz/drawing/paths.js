// From state to message to act, in lines as wide as their probability.

import { FONT, Painter, disc, write } from "./canvas.js";
import { BAD, INK, MUTED, inkOn } from "./colours.js";
import { element } from "./elements.js";

const HEAD = 30; // pixels for the columns' names
const NOTE = 18; // and for a note under a node

/** Text on a white patch, since paths pass behind it. */
function writeNote(pen, text, x, y) {
  pen.font = `500 13px ${FONT}`;
  const width = pen.measureText(text).width + 4;
  pen.fillStyle = "#fff";
  pen.fillRect(x - width / 2, y - 7, width, 14);
  write(pen, text, x, y, "center", INK, "500 13px");
}

export class Paths {
  /** @param {HTMLElement} root */
  constructor(root) {
    const label = "From state to message to act, with lines as wide as their probability";
    const canvas = element("canvas", { role: "img", "aria-label": label });
    this.painter = new Painter(canvas, (...area) => this.data && this.paint(...area));
    root.classList.add("sg-fill");
    root.append(canvas);
  }

  /** `path` has the rows, column by column, of as much of one play as has been told. */
  update({ columns, sends, acts, unused, path = [], deceptive = false }) {
    this.data = { columns, sends, acts, unused, path, deceptive };
    this.painter.repaint();
  }

  destroy() {
    this.painter.destroy();
  }

  paint(pen, width, height) {
    const { columns, sends, acts, unused, path, deceptive } = this.data;
    const ink = deceptive ? BAD : INK;
    const spacing = columns.map(({ labels }) => (height - HEAD) / labels.length);
    const radii = spacing.map((room) => Math.min(26, 0.44 * room, width / 12));
    const wordSize = Math.min(width / 17, 20);
    const shapes = columns.map(({ labels }, column) => labels.map((label) => shapeOf(pen, label, radii[column], wordSize)));
    const margin = Math.max(...[...shapes[0], ...shapes[2]].map(({ half }) => half), 14) + Math.min(width / 30, 8);
    const x = (column) => width / 2 + (column - 1) * (width / 2 - margin);
    const y = (column, row) => HEAD + (row + 0.5) * spacing[column];
    const join = (column, from, to, strokeStyle, lineWidth) => {
      const middle = (x(column) + x(column + 1)) / 2;
      const [start, end] = [y(column, from), y(column + 1, to)];
      pen.beginPath();
      pen.moveTo(x(column), start);
      pen.bezierCurveTo(middle, start, middle, end, x(column + 1), end);
      Object.assign(pen, { strokeStyle, lineWidth }).stroke();
    };

    [sends, acts].forEach((chances, column) => {
      chances.forEach((row, from) =>
        row.forEach((chance, to) => {
          const colour = columns[column + 1].colours[to] + (path.length ? "55" : "b3");
          const idle = unused.includes(columns[1].labels[column ? from : to]);
          if (chance > 0.004 && !idle) join(column, from, to, colour, 0.9 * radii[0] * chance);
        }),
      );
      if (path.length > column + 1) join(column, path[column], path[column + 1], ink, deceptive ? 6 : 4);
    });
    columns.forEach(({ name, labels, colours, notes }, column) => {
      const type = width > 240 ? "16px" : "13px";
      if (deceptive && column === 1) write(pen, "Deceptive", x(column), 12, "center", BAD, `700 ${type}`);
      else write(pen, name, x(column), 12, "center", MUTED, `500 ${type}`);
      const radius = radii[column];
      labels.forEach((label, row) => {
        const [across, down] = [x(column), y(column, row)];
        const rim = path[column] === row ? ink : "#ffffff";
        pen.globalAlpha = column === 1 && unused.includes(label) && path[1] !== row ? 0.18 : 1;
        paintNode(pen, across, down, radius, { label, colour: colours[row], round: column === 1, rim, ...shapes[column][row] });
        pen.globalAlpha = 1;
        const roomy = spacing[column] / 2 >= radius + NOTE;
        if (notes[row] && roomy) writeNote(pen, notes[row], across, down + radius + 11);
      });
    });
  }
}

/** A node's font and half its width. It grows sideways to hold a long label, or a word. */
function shapeOf(pen, label, radius, wordSize) {
  const size = /^[a-z]+$/.test(label) ? Math.min(wordSize, radius) : radius * Math.min(1.05, 2.4 / label.length);
  const font = `700 ${Math.max(12, size)}px`;
  pen.font = `${font} ${FONT}`;
  return { font, half: Math.max(radius, pen.measureText(label).width / 2 + Math.max(4, size / 3)) };
}

function paintNode(pen, x, y, radius, { label, colour, round, rim, font, half }) {
  pen.beginPath();
  if (round && half === radius) disc(pen, x, y, radius);
  else pen.roundRect(x - half, y - radius, 2 * half, 2 * radius, round ? radius : radius / 3);
  Object.assign(pen, { fillStyle: colour, strokeStyle: rim, lineWidth: radius / 3 }).stroke();
  pen.fill();
  write(pen, label, x, y + 1, "center", inkOn(colour), font);
}
