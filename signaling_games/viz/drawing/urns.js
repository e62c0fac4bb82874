// Urns. A table of them is { title, options, colours, unit, urns: [{ cue, weights }], more }.

import { inkOn } from "./colours.js";
import { element, showEach } from "./elements.js";
import { brief, percent } from "./numbers.js";

const MAX_BALLS = 28; // a fuller urn is drawn to scale
const BALL_SIZES = [34, 29, 25, 21, 19, 17, 15, 13]; // pixels; where none fits, an urn is only a bar
const AROUND_BALLS = [10, 30]; // pixels across and down: the jar's walls, and the bar under it
const LETTER = 7.6; // pixels, in a bar

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const widthOf = (cue) => 0.6 + sum([...cue].map((letter) => (/[A-Z]/.test(letter) ? 1.35 : 0.85))); // in digits

/** The options that an urn holds enough of to be seen, and the one that is being drawn. */
function partsOf({ options, colours, unit }, weights, drawn) {
  const total = sum(weights);
  const parts = weights.map((weight, index) => ({
    option: options[index],
    weight,
    share: weight / total,
    amount: unit === "balls" ? brief(weight) : percent(weight),
    drawn: options[index] === drawn && weight > 0,
    style: { background: colours[index], color: inkOn(colours[index]) },
  }));
  return { total, parts: parts.filter((part) => part.share > 0.002 || part.drawn) };
}

/** How many of `count` balls each part gets. Each ball goes to the part that is furthest short. */
function shareOut(parts, count) {
  const balls = parts.map((part) => Number(part.drawn));
  for (let given = balls.includes(1) ? 1 : 0; given < count && parts.length; given++) {
    const short = parts.map((part, place) => part.share * count - balls[place]);
    balls[short.indexOf(Math.max(...short))]++;
  }
  return balls;
}

/** The balls to draw. Where there is less than one of each kind, each is drawn smaller. */
function ballsOf(unit, parts, total) {
  if (unit === "balls" && total < parts.length) {
    return parts.map((part) => ({ ...part, size: Math.min(Math.max(Math.sqrt(part.weight), 0.4), 1) }));
  }
  const count = unit === "balls" ? Math.min(Math.round(total), MAX_BALLS) : MAX_BALLS;
  return shareOut(parts, count).flatMap((some, place) =>
    Array.from({ length: some }, (_, index) => ({ ...parts[place], size: 1, drawn: parts[place].drawn && !index })),
  );
}

function showBalls(jar, balls) {
  showEach(jar, balls.slice(0, MAX_BALLS), () => element("i"), (ball, { option, style, size, drawn }) => {
    ball.textContent = option.length > 2 || (size < 0.7 && !drawn) ? "" : option;
    ball.classList.toggle("sg-drawn", drawn);
    Object.assign(ball.style, style, { scale: drawn ? "" : size });
  });
}

/** Each part says as much as it has room for. */
function showBar(bar, parts, width) {
  showEach(bar, parts, () => element("span", {}, element("b"), ""), (span, { option, share, amount, style }) => {
    const letters = (share * (width - parts.length) - 4) / LETTER;
    span.title = `${option}: ${amount}`;
    span.firstChild.textContent = option.length + 0.3 <= letters ? option : "";
    span.lastChild.textContent = option.length + amount.length + 1.5 <= letters ? `(${amount})` : "";
    Object.assign(span.style, style, { flexGrow: 100 * share });
  });
}

/** The largest size at which a full jar's balls fit in a space, or 0. */
function ballSize(width, height) {
  const fitting = (length, size) => Math.max(Math.floor(length / (size + 1)), 0);
  const [across, down] = [width - AROUND_BALLS[0], height - AROUND_BALLS[1]];
  return BALL_SIZES.find((size) => fitting(across, size) * fitting(down, size) >= MAX_BALLS) ?? 0;
}

function newUrn() {
  const contents = element("div", {}, element("div", { class: "sg-jar" }), element("div", { class: "sg-bar" }));
  return element("div", { class: "sg-urn" }, element("b"), contents);
}

/** A table of urns, drawn in `root`. */
export class Urns {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.title = new Text();
    this.unit = element("small");
    this.list = element("div", { class: "sg-contents" }, newUrn());
    this.more = element("small");
    this.room = { width: 0, height: 0 }; // of each urn
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      this.room = contentRect;
      if (this.data) this.update(this.data);
    });
    this.observer.observe(/** @type {Element} */ (this.list.firstChild.lastChild));
    root.classList.add("sg-urns");
    root.append(element("h3", {}, this.title, " ", this.unit), this.list, this.more);
  }

  /** `jars` adds a jar to each bar, if there is room. `drawn` lists a story's { cue, option }. */
  update({ table, jars = false, drawn = null, unused = [] }) {
    this.data = { table, jars, drawn, unused };
    const size = jars ? ballSize(this.room.width, this.room.height) : 0;
    this.title.data = table.title;
    const faded = table.unit === "balls" && table.urns.every(({ weights }) => sum(weights) < 0.5);
    this.unit.textContent = faded ? "under a ball" : table.unit;
    this.more.textContent = table.more ? `and ${table.more} more` : "";
    this.root.classList.toggle("sg-jars", size > 0);
    this.root.style.setProperty("--ball", `${size}px`);
    this.root.style.setProperty("--cue", `${Math.max(...table.urns.map((urn) => widthOf(urn.cue)))}ch`);
    showEach(this.list, table.urns, newUrn, (urn, { cue, weights }) => {
      const draw = drawn?.find((one) => one.cue === cue);
      const { total, parts } = partsOf(table, weights, draw?.option);
      const [jar, bar] = urn.lastChild.children;
      urn.classList.toggle("sg-open", Boolean(draw));
      urn.classList.toggle("sg-unused", unused.includes(cue) && !draw);
      urn.firstChild.textContent = urn.firstChild.title = cue;
      showBalls(jar, size ? ballsOf(table.unit, parts, total) : []);
      showBar(bar, parts, this.room.width);
      bar.dataset.empty = table.unit === "balls" ? "empty" : "unknown";
    });
  }

  destroy() {
    this.observer.disconnect();
  }
}
