// The words on a map: agents' names, and the lexicons of the large groups. None covers another.

import { FONT, write } from "./canvas.js";
import { INK, inkOn } from "./colours.js";

const NAME_FONT = "13px";
const TAG_FONT = "700 14px";
const LINE = 14; // pixels
const MAX_LETTERS = 18; // in a line of a name
const MAX_NAMED = 200; // agents in view; with more, names appear only after zooming in
const SIDES = [[0, 1], [0, -1], [1, 0], [-1, 0], [0.8, 0.8], [-0.8, 0.8], [0.8, -0.8], [-0.8, -0.8]];

/** @typedef {{ x: number, y: number, across: number, down: number }} Box a middle, and half sizes */

const touch = (a, b) => Math.abs(a.x - b.x) < a.across + b.across && Math.abs(a.y - b.y) < a.down + b.down;

/** A box of these half sizes beside an agent's dot, on the canvas and clear of the `taken` ones. */
function freeBox({ x, y, radius, width, height }, agent, across, down, taken, sides = SIDES) {
  const reach = radius[agent] + 1;
  const boxes = sides.map(([right, below]) => ({
    x: x[agent] + right * (across + reach), y: y[agent] + below * (down + reach), across, down,
  }));
  const inside = (box) => box.x >= across && box.x <= width - across && box.y >= down && box.y <= height - down;
  return boxes.find((box) => inside(box) && !taken.some((other) => touch(box, other)));
}

/** The ways to write a name: on one line, and if it is long and has a space on two. */
function shapesOf(name) {
  const short = (line) => (line.length > MAX_LETTERS ? `${line.slice(0, MAX_LETTERS - 1)}…` : line);
  const space = name.length > MAX_LETTERS / 2 ? name.lastIndexOf(" ", MAX_LETTERS) : 0;
  return space > 0 ? [[short(name.slice(0, space)), short(name.slice(space + 1))], [short(name)]] : [[short(name)]];
}

function inView({ x, y, width, height }) {
  return [...x.keys()].filter((agent) => x[agent] > 0 && x[agent] < width && y[agent] > 0 && y[agent] < height);
}

/** Where the names go, as boxes with `lines`. Hubs come first, and a name with no room is left out. */
export function placeNames(pen, scene, shown) {
  const agents = inView(shown).sort((a, b) => scene.radius[b] - scene.radius[a]);
  if (scene.numbered || agents.length > MAX_NAMED) return [];
  const { x, y, radius } = shown;
  const taken = agents.map((at) => ({ x: x[at], y: y[at], across: 0.8 * radius[at], down: 0.8 * radius[at] }));
  const names = [];
  pen.font = `${NAME_FONT} ${FONT}`;
  for (const agent of agents) {
    for (const lines of shapesOf(scene.names[agent])) {
      const across = Math.max(...lines.map((line) => pen.measureText(line).width)) / 2 + 2;
      const box = freeBox(shown, agent, across, (lines.length * LINE) / 2, taken);
      if (!box) continue;
      taken.push(box);
      names.push({ ...box, lines });
      break;
    }
  }
  return names;
}

export function paintNames(pen, names) {
  Object.assign(pen, { font: `${NAME_FONT} ${FONT}`, textAlign: "center", textBaseline: "middle" });
  for (const { x, y, down, lines } of names) {
    lines.forEach((line, place) => {
      const middle = y - down + (place + 0.5) * LINE;
      Object.assign(pen, { strokeStyle: "#ffffffdd", lineWidth: 3 }).strokeText(line, x, middle);
      write(pen, line, x, middle, "center", INK, NAME_FONT);
    });
  }
}

/** Where there are numbers in place of names, each goes inside its dot, if that is large enough. */
export function placeNumbers(scene, shown) {
  const agents = scene.numbered ? inView(shown) : [];
  const fits = (agent) => shown.radius[agent] >= Math.max(9, 3.6 * scene.names[agent].length + 2);
  return agents.length <= MAX_NAMED && agents.every(fits) ? agents : [];
}

export function paintNumbers(pen, scene, { x, y, numbers }, colourOf) {
  for (const agent of numbers) write(pen, scene.names[agent], x[agent], y[agent] + 1, "center", inkOn(colourOf(agent)), "12px");
}

/** Each group's lexicon by its hub, so that colour is not the only cue. */
export function paintTags(pen, shown, groups) {
  const { x, y, names, numbers } = shown;
  const taken = [...names, ...numbers.map((agent) => ({ x: x[agent], y: y[agent], across: 10, down: 7 }))];
  const aboveFirst = SIDES.map(([right, below]) => [right, -below]);
  for (const { hub, tag, colour } of groups) {
    pen.font = `${TAG_FONT} ${FONT}`;
    const box = freeBox(shown, hub, pen.measureText(tag).width / 2 + 7, 11, taken, aboveFirst);
    if (!box) continue;
    taken.push(box);
    pen.beginPath();
    pen.roundRect(box.x - box.across + 1, box.y - 10, 2 * box.across - 2, 20, 6);
    Object.assign(pen, { fillStyle: "#ffffffee", strokeStyle: colour, lineWidth: 2 }).fill();
    pen.stroke();
    write(pen, tag, box.x, box.y + 1, "center", INK, TAG_FONT);
  }
}
