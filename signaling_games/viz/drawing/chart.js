// A live curve over the rounds, with axes, bands, marks and the previous run.

import { Painter, stroke, write } from "./canvas.js";
import { INK } from "./colours.js";
import { element } from "./elements.js";
import { brief, percent, ticksTo, whole } from "./numbers.js";

function timeAxis(last, log, count) {
  if (!log) {
    const ticks = ticksTo(Math.max(last, 10), count);
    return { ticks, place: (round) => round / ticks[ticks.length - 1] };
  }
  const decades = Math.max(2, Math.ceil(Math.log10(last || 1)));
  const all = Array.from({ length: decades + 1 }, (_, power) => 10 ** power);
  const ticks = all.filter((_, power) => power % Math.ceil(decades / (count + 1)) === 0);
  return { ticks, place: (round) => Math.log10(Math.max(round, 1)) / decades };
}

/** The values that get a line across the chart. They take in 0, and every curve and band. */
function levelsOf(chart, rows, count) {
  let [bottom, top] = [0, chart.share ? 1 : chart.top || 0];
  const keys = chart.series.flatMap(({ key, band = [] }) => [key, ...band]);
  for (const row of chart.share ? [] : rows) {
    for (const key of keys) [bottom, top] = [Math.min(bottom, row[key] || 0), Math.max(top, row[key] || 0)];
  }
  if (bottom > -1e-9 * top) return ticksTo(top || 1, count);
  const [, step] = ticksTo(top - bottom || 1, count);
  const [first, last] = [Math.floor(bottom / step), Math.ceil(top / step) || Number(!bottom)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/** The latest value of a chart's first curve. */
function headline(chart, rows) {
  const value = rows.at(-1)?.[chart.series[0].key];
  if (value == null) return "–";
  if (chart.share) return percent(value);
  return Number.isInteger(value) ? whole(value) : value.toFixed(2).replace("-0.00", "0.00");
}

/** One chart with its caption, drawn in `root`. */
export class Chart {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.title = new Text();
    this.note = element("small");
    this.latest = element("b");
    this.canvas = element("canvas", { role: "img" });
    const caption = element("figcaption", {}, element("span", {}, this.title, " ", this.note), this.latest);
    root.classList.add("sg-chart");
    root.append(caption, element("div", { class: "sg-fill" }, this.canvas));
    this.painter = new Painter(this.canvas, (...area) => this.data && this.paint(...area));
  }

  /** `rows` and `previous` are the measures of this run and the last, and `marks` are rounds. */
  update({ chart, rows, previous = [], marks = [], log = false }) {
    this.data = { chart, rows, previous, marks, log, round: rows.at(-1)?.round ?? 0 };
    this.title.data = this.canvas.ariaLabel = chart.title;
    this.note.textContent = chart.note ?? "";
    this.latest.textContent = chart.headline ? headline(chart, rows) : "";
    this.latest.style.color = chart.series[0]?.colour ?? "";
    this.painter.repaint();
  }

  destroy() {
    this.painter.destroy();
  }

  paint(pen, width, height) {
    const { chart, rows, marks, round, log } = this.data;
    const box = { left: 40, right: width - 18, top: 8, bottom: height - 20 };
    const last = Math.max(round, chart.horizon || 0);
    const time = timeAxis(last, log, width > 420 ? 6 : width > 260 ? 4 : 3);
    const previous = chart.headline ? this.data.previous : [];
    const levels = levelsOf(chart, [...rows, ...previous], height > 170 ? 5 : chart.share || height < 100 ? 2 : 3);
    const [lowest, highest] = [levels[0], levels.at(-1)];
    const x = (round) => box.left + time.place(round) * (box.right - box.left);
    const y = (value) => box.bottom - ((value - lowest) / (highest - lowest)) * (box.bottom - box.top);
    const curve = (points, key) =>
      points.filter((row) => row[key] != null).map((row) => [x(row.round), y(row[key])]);

    for (const level of levels) {
      stroke(pen, [[box.left, y(level)], [box.right, y(level)]], level ? "#e9eaee" : "#9aa1ad", 1);
      write(pen, chart.share ? percent(level) : brief(level), box.left - 6, y(level), "right");
    }
    for (const tick of time.ticks) write(pen, brief(tick), x(tick), box.bottom + 12);

    pen.save();
    pen.beginPath();
    pen.rect(box.left - 2, 0, box.right - box.left + 4, box.bottom + 2);
    pen.clip();
    for (const round of marks) {
      stroke(pen, [[x(round), box.top], [x(round), box.bottom]], "#9aa1ad", 1, [3, 3]);
    }
    if (previous.length) stroke(pen, curve(previous, chart.series[0].key), "#c3c8d1", 2);
    for (const { band, colour } of chart.series.filter((series) => series.band)) {
      const outline = [...curve(rows, band[0]), ...curve(rows, band[1]).reverse()];
      stroke(pen, outline, "transparent", 1);
      pen.fillStyle = `${colour}26`;
      pen.fill();
    }
    for (const { key, colour, dashed } of chart.series) {
      const thickness = chart.events ? 1.6 : 2.5;
      stroke(pen, curve(rows, key), colour, thickness, dashed ? [5, 4] : []);
    }
    for (const [round, value, colour] of chart.events || []) {
      const [across, down] = [x(round), y(value)];
      const corners = [[0, -1], [-5, -10], [5, -10], [0, -1]];
      stroke(pen, corners.map(([dx, dy]) => [across + dx, Math.max(down, 11) + dy]), INK, 2);
      Object.assign(pen, { fillStyle: colour }).fill();
    }
    pen.restore();
  }
}
