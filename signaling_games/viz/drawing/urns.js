// Urns. A table of them is { title, options, colours, unit, urns: [{ cue, weights }] }.

import { inkOn } from "./colours.js";
import { element, showEach } from "./elements.js";
import { brief, percent } from "./numbers.js";

const MAX_BALLS = 28; // a fuller urn is drawn to scale

/** The options that an urn holds enough of to be seen. */
function partsOf({ options, colours, unit }, weights) {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const parts = weights.map((weight, index) => ({
    option: options[index],
    share: weight / total,
    amount: unit === "balls" ? brief(weight) : percent(weight),
    style: { background: colours[index], color: inkOn(colours[index]) },
  }));
  return { total, parts: parts.filter((part) => part.share > 0.002) };
}

function showBalls(jar, parts, count, drawn) {
  const balls = parts.flatMap((part) =>
    Array.from({ length: Math.round(part.share * count) }, (_, index) => ({ ...part, first: index === 0 })),
  );
  showEach(jar, balls, () => element("i"), (ball, { option, style, first }) => {
    ball.textContent = option === "black" ? "" : option;
    ball.classList.toggle("sg-drawn", first && drawn?.option === option);
    Object.assign(ball.style, style);
  });
}

function showBar(bar, parts) {
  showEach(bar, parts, () => element("span", {}, element("b"), ""), (span, { option, share, amount, style }) => {
    span.title = `${option}: ${amount}`;
    span.firstChild.textContent = share > 0.08 ? option : "";
    span.lastChild.textContent = share > 0.28 ? `(${amount})` : "";
    Object.assign(span.style, style, { flexGrow: 100 * share });
  });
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
    this.list = element("div", { style: "display: contents" });
    root.classList.add("sg-urns");
    root.append(element("h3", {}, this.title, " ", this.unit), this.list);
  }

  /** `balls` adds a jar to each bar. `drawn` lists the { cue, option } of a walk-through. */
  update({ table, balls = false, drawn = null }) {
    this.title.data = table.title;
    this.unit.textContent = table.unit;
    this.root.classList.toggle("sg-jars", balls);
    this.root.classList.toggle("sg-few", table.urns.length <= 2);
    const cueWidth = `${Math.max(...table.urns.map((urn) => urn.cue.length)) + 0.5}ch`;
    showEach(this.list, table.urns, newUrn, (urn, { cue, weights, faint }) => {
      const { total, parts } = partsOf(table, weights);
      const draw = drawn?.find((one) => one.cue === cue);
      const [jar, bar] = urn.lastChild.children;
      urn.classList.toggle("sg-open", Boolean(draw));
      urn.classList.toggle("sg-unused", Boolean(faint) && !draw);
      urn.firstChild.textContent = cue;
      urn.firstChild.style.width = cueWidth;
      jar.style.display = balls ? "" : "none";
      const count = table.unit === "balls" ? Math.min(Math.max(total, parts.length), MAX_BALLS) : MAX_BALLS;
      showBalls(jar, parts, balls ? count : 0, draw);
      showBar(bar, parts);
    });
  }

  destroy() {}
}
