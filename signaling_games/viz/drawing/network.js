// The network on a canvas. A `scene` is its geometry, and a `picture` its colours now.

import { Painter, disc, freshPen } from "./canvas.js";
import { ACCENT, tint } from "./colours.js";
import { element } from "./elements.js";
import { Viewport } from "./gestures.js";
import { paintNames, paintNumbers, paintTags, placeNames, placeNumbers } from "./map_labels.js";
import { paintArrows, paintCommitted, paintTies } from "./map_marks.js";

const MANY_LINKS = 3000; // beyond this, links are drawn once, in grey, and territories not at all
const MAX_SCALE = 46; // pixels between neighbouring dots, before zooming
const NAMED = { scale: 130, radius: 24, stretch: 1.7 }; // names need smaller dots, further apart
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const IN_ORDER = { PageUp: -1, PageDown: 1 };
const ZOOM_KEYS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };
const HELP = "The network of agents. Arrow keys go from agent to agent, and Enter chooses one.";

/** The agent nearest to one in a direction, or that one if there is none. */
function agentToward({ x, y }, from, [right, down]) {
  let [best, least] = [from, Infinity];
  x.forEach((_, agent) => {
    const [across, along] = [x[agent] - x[from], y[agent] - y[from]];
    const ahead = across * right + along * down;
    const cost = ahead + 2.5 * Math.abs(across * down - along * right);
    if (ahead > 0 && cost < least) [best, least] = [agent, cost];
  });
  return best;
}

/** The map of a network, drawn in `root`. */
export class NetworkMap {
  /**
   * @param {HTMLElement} root
   * @param {(name: string, details: object) => void} tell hears "choose", with { agent, shift }
   */
  constructor(root, tell) {
    this.tell = tell;
    this.canvas = element("canvas", { role: "application", tabindex: "0", "aria-label": HELP });
    this.tip = element("span", { class: "sg-tip", role: "status", hidden: "" });
    this.linkLayer = element("canvas");
    this.groundLayer = element("canvas");
    this.ground = []; // what the ground layer was painted from
    this.cursor = null; // the agent that the keyboard is at
    this.viewport = new Viewport(this.canvas, this);
    this.painter = new Painter(this.canvas, (...area) => this.data && this.paint(...area));
    this.canvas.addEventListener("pointerleave", () => (this.tip.hidden = true));
    this.canvas.addEventListener("keydown", (event) => this.key(event));
    this.canvas.addEventListener("blur", () => this.dropCursor());
    root.classList.add("sg-fill", "sg-network");
    root.append(this.canvas, this.tip);
  }

  /**
   * `calmPicture` is a picture that changes less often, for the parts that cost most to paint.
   * `highlight` is the key of a group to single out.
   */
  update({ scene, picture, round, calmPicture = picture, highlight = null }) {
    if (String(scene.size) !== String(this.data?.scene.size)) {
      this.dropCursor();
      this.viewport.zoomBy(0);
    }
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

  /** Where each agent and name is on the canvas, and a layer of all links, kept until any changes. */
  project(pen, width, height) {
    const { scene } = this.data;
    const { zoom, pan } = this.viewport;
    const key = String([width, height, zoom, pan]);
    if (this.shown?.key === key && this.shown.scene === scene) return;
    const fits = [width / (scene.size[0] + 3), height / (scene.size[1] + 2.4)];
    const fit = Math.min(...fits, scene.numbered ? MAX_SCALE : NAMED.scale);
    const [across, down] = fits.map((room) => zoom * (scene.numbered ? fit : Math.min(room, NAMED.stretch * fit)));
    const scale = scene.numbered ? fit * zoom : Math.min(fit * zoom, Math.max(0.45 * fit * zoom, 14), NAMED.radius);
    const x = scene.x.map((value) => width / 2 + pan[0] + value * across);
    const y = scene.y.map((value) => height / 2 + pan[1] + value * down);
    const radius = scene.radius.map((value) => Math.max(value * scale, x.length > 1000 ? 1.8 : 3.5));
    const shown = { key, scene, scale, width, height, x, y, radius };
    this.shown = { ...shown, names: placeNames(pen, scene, shown), numbers: placeNumbers(scene, shown) };
    const grey = `rgba(110, 120, 140, ${Math.min(0.6, 7 / Math.sqrt(scene.links.length))})`;
    this.paintLinks(freshPen(this.linkLayer, width, height), scene.links, grey);
  }

  paint(pen, width, height) {
    const { scene, picture, calmPicture, highlight } = this.data;
    this.project(pen, width, height);
    const ground = [this.shown, calmPicture, highlight];
    if (ground.some((part, index) => part !== this.ground[index])) {
      this.ground = ground;
      const groundPen = freshPen(this.groundLayer, width, height);
      this.paintGround(groundPen, width, height);
      paintArrows(groundPen, this.shown, scene.arrows);
    }
    pen.drawImage(this.groundLayer, 0, 0, width, height);
    const colours = picture.groups.map((group) => (this.dimmed(group) ? tint(group.colour, 0.18) : group.colour));
    this.paintDots(pen, picture, colours, 0);
    paintCommitted(pen, this.shown, picture.committed);
    const strength = Math.min(0.9, 5 / Math.sqrt(scene.added.length));
    this.paintLinks(pen, scene.added, `rgba(28, 37, 54, ${strength})`, 1.3);
    if (picture.agent) {
      const { index, neighbours } = picture.agent;
      this.paintLinks(pen, neighbours.map((other) => [index, other]), ACCENT, neighbours.length > 30 ? 0.5 : 1.5);
      this.paintRing(pen, index);
    }
    paintNumbers(pen, scene, this.shown, (agent) => colours[picture.group_of[agent]]);
    paintNames(pen, this.shown.names);
    const tagged = (group) => group.lexicon && (highlight === null ? group.size >= 5 : !this.dimmed(group));
    paintTags(pen, this.shown, calmPicture.groups.filter(tagged).slice(0, 12 * this.viewport.zoom));
    if (this.cursor !== null) {
      this.paintRing(pen, this.cursor, [5, 4]);
      this.showName(this.cursor);
    }
    this.canvas.dataset.round = this.data.round;
  }

  dimmed(group) {
    return this.data.highlight !== null && group.key !== this.data.highlight;
  }

  /** What lies under the dots: each region's territory, and the links. */
  paintGround(pen, width, height) {
    const { groups, group_of, ties } = this.data.calmPicture;
    const { links } = this.data.scene;
    const isTerritory = (group) => links.length <= MANY_LINKS && group.lexicon && group.size > 1 && !this.dimmed(group);
    const tints = groups.map((group) => isTerritory(group) && tint(group.colour, 0.2));
    this.paintDots(pen, this.data.calmPicture, tints, 0.42 * this.shown.scale);
    if (ties.length) {
      pen.globalAlpha = 0.3;
      pen.drawImage(this.linkLayer, 0, 0, width, height);
      return paintTies(pen, this.shown, ties);
    }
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

  paintLinks(pen, links, strokeStyle, lineWidth = this.data.scene.links.length > 300 ? 0.5 : 1) {
    const { x, y } = this.shown;
    pen.beginPath();
    for (const [a, b] of links) {
      pen.moveTo(x[a], y[a]);
      pen.lineTo(x[b], y[b]);
    }
    Object.assign(pen, { strokeStyle, lineWidth }).stroke();
  }

  paintRing(pen, agent, dashes = []) {
    const { x, y, radius } = this.shown;
    pen.beginPath();
    disc(pen, x[agent], y[agent], radius[agent] + 3);
    Object.assign(pen, { strokeStyle: "#ffffff", lineWidth: 6 }).stroke();
    pen.setLineDash(dashes);
    Object.assign(pen, { strokeStyle: ACCENT, lineWidth: 3 }).stroke();
    pen.setLineDash([]);
  }

  /** A tip with an agent's name, over its dot but inside the map. */
  showName(agent) {
    const { scene, x, y, radius, width } = this.shown;
    const text = (scene.numbered ? "Agent " : "") + scene.names[agent];
    if (this.tip.textContent !== text) this.tip.textContent = text;
    this.tip.hidden = false;
    const { offsetWidth, offsetHeight } = this.tip;
    const above = y[agent] - radius[agent] - offsetHeight - 8;
    this.tip.style.left = `${Math.max(0, Math.min(x[agent] - offsetWidth / 2, width - offsetWidth))}px`;
    this.tip.style.top = `${above < 0 ? y[agent] + radius[agent] + 8 : above}px`;
  }

  /** Pan, if an agent is out of view, so that it is in the middle. */
  reveal(agent) {
    if (!this.shown) return;
    const { x, y, width, height } = this.shown;
    const [right, below] = [x[agent] - width / 2, y[agent] - height / 2];
    if (Math.abs(right) > width / 2 || Math.abs(below) > height / 2) this.viewport.panBy([-right, -below]);
  }

  dropCursor() {
    this.cursor = null;
    this.moved();
  }

  key(event) {
    if (!this.shown || event.ctrlKey || event.metaKey || event.altKey) return;
    const { key, shiftKey } = event;
    const { scene, picture } = this.data;
    const at = this.cursor ?? picture.agent?.index ?? scene.radius.indexOf(Math.max(...scene.radius));
    if (key in ARROWS || key in IN_ORDER) {
      const next = key in ARROWS ? agentToward(scene, at, ARROWS[key]) : (at + IN_ORDER[key] + scene.x.length) % scene.x.length;
      this.cursor = this.cursor === null ? at : next;
      this.reveal(this.cursor);
    } else if (key === "Enter") this.tell("choose", { agent: (this.cursor = at), shift: shiftKey });
    else if (key === "Escape") this.tell("choose", { agent: null, shift: false });
    else if (key in ZOOM_KEYS) this.viewport.zoomBy(ZOOM_KEYS[key], [this.shown.x[at], this.shown.y[at]]);
    else return;
    event.preventDefault();
    this.painter.repaint();
  }

  agentAt({ offsetX, offsetY }) {
    if (!this.shown) return null;
    const { x, y, radius } = this.shown;
    let [best, least] = [null, 10]; // pixels beside a dot that still count
    x.forEach((_, agent) => {
      const gap = Math.hypot(x[agent] - offsetX, y[agent] - offsetY) - radius[agent];
      if (gap < least) [best, least] = [agent, gap];
    });
    return best;
  }

  pointAt(event) {
    if (this.cursor !== null) this.dropCursor();
    const agent = this.agentAt(event);
    if (agent === null) this.tip.hidden = true;
    else this.showName(agent);
  }

  clickAt(event) {
    this.tell("choose", { agent: this.agentAt(event), shift: event.shiftKey });
  }
}
