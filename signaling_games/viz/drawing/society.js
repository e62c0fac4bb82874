// A society: its map, with the choice of colouring above it, and a search and the legend below.

import { button, element, showEach } from "./elements.js";
import { Facts } from "./facts.js";
import { Finder } from "./finder.js";
import { Legend } from "./legend.js";
import { NetworkMap } from "./network.js";

const ZOOM_BUTTONS = [
  { label: "Zoom in", sign: "+", factor: 1.5 },
  { label: "Zoom out", sign: "−", factor: 1 / 1.5 },
  { label: "Show all", sign: "all", factor: 0 },
];

export class Society {
  /**
   * @param {HTMLElement} root
   * @param {(name: string, details: object) => void} tell hears "choose", with { agent, shift },
   *   and "colour", with { by }
   */
  constructor(root, tell) {
    const [facts, map, finder, legend] = [element("div"), element("div"), element("div"), element("div")];
    const choose = (agent, shift = false) => {
      this.map.reveal(agent);
      tell("choose", { agent, shift });
    };
    this.tell = tell;
    this.highlight = null;
    this.facts = new Facts(facts);
    this.map = new NetworkMap(map, tell);
    this.finder = new Finder(finder, choose);
    this.legend = new Legend(legend, (key) => this.singleOut(key), choose);
    this.colourings = element("div", { class: "sg-segments", role: "group", "aria-label": "Colour by" });
    this.summary = element("span");
    const zoom = ZOOM_BUTTONS.map(({ label, sign, factor }) =>
      button(sign, () => this.map.viewport.zoomBy(factor), { "aria-label": label, title: label }),
    );
    this.tools = element("div", { class: "sg-tools" }, finder, element("div", { class: "sg-zoom" }, ...zoom));
    const head = element("header", { class: "sg-view-head" }, this.colourings, this.summary);
    root.classList.add("sg-view", "sg-society");
    root.append(head, facts, map, this.tools, legend);
  }

  /** As `NetworkMap.update`, with a `hint` for the legend. */
  update({ scene, picture, round, calmPicture = picture, hint = "" }) {
    const before = this.data;
    this.data = { scene, picture, round, calmPicture, hint };
    this.finder.scene = scene;
    this.facts.update(scene.facts);
    if (calmPicture !== before?.calmPicture || hint !== before.hint || scene !== before.scene) {
      this.summary.textContent = calmPicture.summary;
      this.legend.update(calmPicture, hint);
      showEach(this.colourings, Object.entries(scene.colourings), () => element("button"), (choice, [by, label]) => {
        if (choice.textContent !== label) choice.textContent = label;
        choice.ariaPressed = String(by === calmPicture.colouring);
        choice.onclick = () => this.tell("colour", { by });
      });
    }
    this.singleOut(this.highlight);
  }

  singleOut(key) {
    this.highlight = this.data.calmPicture.groups.some((group) => group.key === key) ? key : null;
    this.map.update({ ...this.data, highlight: this.highlight });
  }

  destroy() {
    this.map.destroy();
  }
}
