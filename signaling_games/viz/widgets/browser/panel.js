// A widget that shows parts of a model: its map, an agent's urns, and its curves.

import { Chart } from "../../drawing/chart.js";
import { element, showEach } from "../../drawing/elements.js";
import { Pair } from "../../drawing/pair.js";
import { Paths } from "../../drawing/paths.js";
import { Portrait } from "../../drawing/portrait.js";
import { Society } from "../../drawing/society.js";
import { Transport } from "./transport.js";

class Curves {
  constructor(root, log) {
    this.list = element("div", { class: "sg-chart-list" });
    this.log = element("input", { type: "checkbox" });
    this.log.checked = log;
    this.log.addEventListener("change", () => this.update(this.data));
    /** @type {Chart[]} */
    this.charts = [];
    root.classList.add("sg-curves");
    root.append(this.list, element("footer", {}, "rounds", element("label", {}, this.log, " log scale")));
  }

  update({ charts, rows }) {
    this.data = { charts, rows };
    showEach(this.list, [...charts.keys()], () => element("figure"), (figure, place) => {
      this.charts[place] ??= new Chart(figure);
      this.charts[place].update({ chart: charts[place], rows, log: this.log.checked });
    });
  }

  destroy() {
    for (const chart of this.charts) chart.destroy();
  }
}

/** The drawings that these parts need, each with a function that hands it a scene and a picture. */
function agentDrawings(parts, isPair, holder, tell) {
  const [map, urns] = [parts.includes("map"), parts.includes("urns")];
  const drawings = [];
  const add = (drawing, dataOf) => drawings.push({ drawing, dataOf });
  if (isPair && map && urns) add(new Pair(holder("sg-first")), (scene, picture) => ({ scene, picture }));
  else if (isPair && map) add(new Paths(holder("sg-first")), ({ columns }, picture) => ({ columns, ...picture }));
  else if (isPair && urns) add(new Portrait(holder("sg-own")), (_, { sender, receiver }) => ({ tables: [sender, receiver] }));
  else {
    if (map) add(new Society(holder("sg-first"), tell), (scene, picture) => ({ scene, picture, round: picture.round }));
    if (urns) {
      const [root, name] = [holder("sg-own"), element("h3")];
      root.append(name);
      add(new Portrait(root), (_, { agent }) => {
        root.hidden = !agent;
        name.textContent = agent?.name ?? "";
        return agent ?? { tables: [] };
      });
    }
  }
  return drawings;
}

function render({ model, el }) {
  const { parts, height, speed } = model.get("options");
  const read = (trait) => JSON.parse(model.get(trait));
  const body = element("div", { class: "sg-parts", style: `--height: ${height}px` });
  // The attribute keeps JupyterLab's own shortcuts away from the map's keys.
  const root = element("div", { class: "sg-panel", "data-lm-suppress-shortcuts": "true" }, body);
  const holder = (kind) => body.appendChild(element("div", { class: kind }));
  const transport = speed && new Transport(root, speed, (message) => model.send(message));
  const tell = (name, details) => model.send({ do: name, ...details });

  let scene = read("scene");
  const isPair = scene?.drawing === "pair";
  const drawings = agentDrawings(parts, isPair, holder, tell);
  const curves = parts.includes("curves") && new Curves(holder("sg-last"), isPair);
  const listeners = {
    "change:scene": () => (scene = read("scene")),
    "change:scene change:picture": () => {
      const picture = read("picture");
      root.dataset.played = picture.round;
      for (const { drawing, dataOf } of drawings) drawing.update(dataOf(scene, picture));
      if (transport) transport.showRound(picture.round);
    },
    "change:curves": () => curves && curves.update(read("curves")),
  };
  el.append(root);
  for (const [events, listener] of Object.entries(listeners)) {
    model.on(events, listener);
    listener();
  }
  if (transport) model.on("msg:custom", (answer) => transport.hear(answer));
  return () => {
    for (const part of [transport, curves, ...drawings.map(({ drawing }) => drawing)]) if (part) part.destroy();
  };
}

export default { render };
