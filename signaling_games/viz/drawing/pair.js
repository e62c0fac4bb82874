// A sender and a receiver: the urns of each, and between them the paths from state to act.

import { element } from "./elements.js";
import { Facts } from "./facts.js";
import { Paths } from "./paths.js";
import { Urns } from "./urns.js";

export class Pair {
  /** @param {HTMLElement} root */
  constructor(root) {
    const [facts, sender, paths, receiver] = [element("div"), element("div"), element("div"), element("div")];
    this.facts = new Facts(facts);
    this.sender = new Urns(sender);
    this.paths = new Paths(paths);
    this.receiver = new Urns(receiver);
    this.players = element("div", { class: "sg-pair" }, sender, paths, receiver);
    root.classList.add("sg-players");
    root.append(facts, this.players);
  }

  /** During the story of a play, `path` and `deceptive` are as in `Paths`, and `drawn` has each player's draws. */
  update({ scene, picture, path = [], deceptive = false, drawn = { sender: null, receiver: null } }) {
    const { sender, receiver, sends, acts, unused } = picture;
    const rows = Math.max(sender.urns.length, ...scene.columns.map((column) => column.labels.length));
    this.players.style.setProperty("--rows", String(rows));
    this.facts.update(scene.facts);
    this.sender.update({ table: sender, jars: true, drawn: drawn.sender });
    this.paths.update({ columns: scene.columns, sends, acts, unused, path, deceptive });
    this.receiver.update({ table: receiver, jars: true, drawn: drawn.receiver, unused });
  }

  destroy() {
    for (const part of [this.sender, this.paths, this.receiver]) part.destroy();
  }
}
