// What one agent has learned: its sentences, if it has any, and its urns.

import { element, showEach } from "./elements.js";
import { Urns } from "./urns.js";

export class Portrait {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.summary = element("p");
    this.sentences = element("ul", { class: "sg-says", "aria-label": "Its sentences" });
    this.tables = element("div", { class: "sg-contents" });
    /** @type {Urns[]} */
    this.urns = [];
    root.classList.add("sg-portrait");
    root.append(this.summary, this.sentences, this.tables);
  }

  update({ summary = "", tables, sentences = [] }) {
    this.summary.textContent = summary;
    const newSentence = () => element("li", {}, element("b"), element("small"));
    showEach(this.sentences, sentences, newSentence, (line, { words, meaning, unseen }) => {
      line.firstChild.textContent = words.join(" ");
      line.lastChild.textContent = meaning + (unseen ? " (unseen)" : "");
    });
    for (const spare of this.urns.splice(tables.length)) spare.destroy();
    showEach(this.tables, [...tables.keys()], () => element("div"), (holder, place) => {
      this.urns[place] ??= new Urns(holder);
      this.urns[place].update({ table: tables[place] });
    });
  }

  destroy() {
    for (const urns of this.urns) urns.destroy();
  }
}
