// The network on a canvas. A `scene` is its geometry, and a `picture` its colours now.

import { FONT, Painter, disc, freshPen, write } from "./canvas.js";
import { INK, tint } from "./colours.js";
import { element } from "./elements.js";
import { Viewport } from "./gestures.js";

const MANY_LINKS = 3000; // beyond this, links are drawn once, in grey, and territories not at all
const ZOOM_BUTTONS = [
  { label: "Zoom in", icon: "plus", factor: 1.5 },
  { label: "Zoom out", icon: "minus", factor: 1 / 1.5 },
  { label: "Show all", icon: "arrow-expand-all", factor: 0 },
];

/** The map of a network, drawn in `root`. */
export class NetworkMap {
  /**
   * @param {HTMLElement} root
   * @param {(name: string, details: object) => void} tell hears "choose", with { agent, shift }
   */
  constructor(root, tell) {
    this.tell = tell;
    this.canvas = element("canvas", { role: "img", "aria-label": "The network of agents" });
    this.tip = element("span", { class: "sg-tip", hidden: "" });
    this.linkLayer = element("canvas");
    this.groundLayer = element("canvas");
    this.ground = []; // what the ground layer was painted from
    this.viewport = new Viewport(this.canvas, this);
    this.painter = new Painter(this.canvas, (...area) => this.data && this.paint(...area));
    this.canvas.addEventListener("pointerleave", () => (this.tip.hidden = true));
    const buttons = ZOOM_BUTTONS.map(({ label, icon, factor }) => {
      const button = element("button", { "aria-label": label }, element("i", { class: `mdi mdi-${icon}` }));
      button.addEventListener("click", () => this.viewport.zoomBy(factor));
      return button;
    });
    root.classList.add("sg-fill", "sg-network");
    root.append(this.canvas, this.tip, element("div", { class: "sg-zoom" }, ...buttons));
  }

  /**
   * `calmPicture` is a picture that changes less often, for the parts that cost most to paint.
   * `highlight` is the key of a group to single out.
   */
  update({ scene, picture, round, calmPicture = picture, highlight = null }) {
    if (String(scene.size) !== String(this.data?.scene.size)) this.viewport.zoomBy(0);
    this.data = { scene, picture, round, calmPicture, highlight };
    this.painter.repaint();
  }

  destroy() {
    this.painter.destroy();
  }

  moved() {
    this.tip.hidden = true;
    this.canvas.classList.toggle("sg-zoomed", this.viewport.zoom > 1);
    this.painter.repaint();
  }

  /** Where each agent is on the canvas, and a layer of all links, kept until either changes. */
  project(width, height) {
    const { scene } = this.data;
    const key = String([width, height, this.viewport.zoom, this.viewport.pan]);
    if (this.shown && this.shown.key === key && this.shown.scene === scene) return;
    const fit = Math.min(width / (scene.size[0] + 3), height / (scene.size[1] + 3), 46);
    const scale = fit * this.viewport.zoom;
    const x = scene.x.map((value) => width / 2 + this.viewport.pan[0] + value * scale);
    const y = scene.y.map((value) => height / 2 + this.viewport.pan[1] + value * scale);
    const radius = scene.radius.map((value) => Math.max(value * scale, x.length > 1000 ? 1.8 : 3.5));
    this.shown = { key, scene, scale, x, y, radius };
    const grey = `rgba(110, 120, 140, ${Math.min(0.5, 7 / Math.sqrt(scene.links.length))})`;
    this.paintLinks(freshPen(this.linkLayer, width, height), scene.links, grey);
  }

  paint(pen, width, height) {
    const { picture, calmPicture } = this.data;
    this.project(width, height);
    const ground = [this.shown, calmPicture, this.data.highlight];
    if (ground.some((part, index) => part !== this.ground[index])) {
      this.ground = ground;
      this.paintGround(freshPen(this.groundLayer, width, height), width, height);
    }
    pen.drawImage(this.groundLayer, 0, 0, width, height);
    const colours = picture.groups.map((group) => (this.dimmed(group) ? tint(group.colour, 0.18) : group.colour));
    this.paintDots(pen, picture, colours, 0);
    this.paintLabels(pen, calmPicture.groups.filter((group) => group.lexicon && !this.dimmed(group)));
    if (picture.agent) this.paintChosen(pen, picture.agent);
    this.canvas.dataset.round = this.data.round;
  }

  dimmed(group) {
    return this.data.highlight !== null && group.key !== this.data.highlight;
  }

  /** What lies under the dots: each region's territory, and the links. */
  paintGround(pen, width, height) {
    const { groups, group_of } = this.data.calmPicture;
    const { links } = this.data.scene;
    const isTerritory = (group) => links.length <= MANY_LINKS && group.lexicon && group.size > 1 && !this.dimmed(group);
    const tints = groups.map((group) => isTerritory(group) && tint(group.colour, 0.2));
    this.paintDots(pen, this.data.calmPicture, tints, 0.42 * this.shown.scale);
    pen.drawImage(this.linkLayer, 0, 0, width, height);
    groups.forEach((group, place) => {
      if (!isTerritory(group)) return;
      this.paintLinks(pen, links.filter(([a, b]) => group_of[a] === place && group_of[b] === place), group.colour);
    });
  }

  paintDots(pen, { group_of }, colours, margin) {
    const { x, y, radius } = this.shown;
    const members = colours.map(() => []);
    group_of.forEach((group, agent) => members[group].push(agent));
    colours.forEach((colour, group) => {
      if (!colour) return;
      pen.fillStyle = colour;
      for (const agent of members[group]) {
        pen.beginPath();
        pen.arc(x[agent], y[agent], radius[agent] + margin, 0, 2 * Math.PI);
        pen.fill();
      }
    });
  }

  paintLinks(pen, links, strokeStyle) {
    const { x, y } = this.shown;
    pen.beginPath();
    for (const [a, b] of links) {
      pen.moveTo(x[a], y[a]);
      pen.lineTo(x[b], y[b]);
    }
    Object.assign(pen, { strokeStyle, lineWidth: 0.5 }).stroke();
  }

  /** Each large group's lexicon at its hub, so that colour is not the only cue. */
  paintLabels(pen, groups) {
    const { x, y, radius } = this.shown;
    const taken = [];
    for (const { hub, tag, size, colour } of groups.slice(0, 12 * this.viewport.zoom)) {
      if (size < 5 && this.data.highlight === null) break;
      pen.font = `700 14px ${FONT}`;
      const half = pen.measureText(tag).width / 2 + 6;
      const [across, down] = [x[hub], Math.max(y[hub] - radius[hub] - 11, 12)];
      if (taken.some(([a, d]) => Math.abs(a - across) < 2 * half && Math.abs(d - down) < 22)) continue;
      taken.push([across, down]);
      pen.beginPath();
      pen.roundRect(across - half, down - 10, 2 * half, 20, 6);
      Object.assign(pen, { fillStyle: "#ffffffee", strokeStyle: colour, lineWidth: 2 }).fill();
      pen.stroke();
      write(pen, tag, across, down + 1, "center", INK, "700 14px");
    }
  }

  paintChosen(pen, { index, neighbours }) {
    const { x, y, radius } = this.shown;
    this.paintLinks(pen, neighbours.map((other) => [index, other]), INK);
    pen.beginPath();
    disc(pen, x[index], y[index], radius[index] + 3);
    Object.assign(pen, { strokeStyle: "#ffffff", lineWidth: 6 }).stroke();
    Object.assign(pen, { strokeStyle: INK, lineWidth: 3 }).stroke();
  }

  agentAt({ offsetX, offsetY }) {
    if (!this.shown) return null;
    const { x, y, radius } = this.shown;
    const gaps = x.map((_, agent) => Math.hypot(x[agent] - offsetX, y[agent] - offsetY) - radius[agent]);
    const nearest = Math.min(...gaps);
    return nearest < 10 ? gaps.indexOf(nearest) : null;
  }

  pointAt(event) {
    const agent = this.agentAt(event);
    this.tip.hidden = agent === null;
    this.tip.textContent = this.data?.scene.names[agent] ?? "";
    Object.assign(this.tip.style, { left: `${event.offsetX}px`, top: `${event.offsetY}px` });
  }

  clickAt(event) {
    this.tell("choose", { agent: this.agentAt(event), shift: event.shiftKey });
  }
}
