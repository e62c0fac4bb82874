// What sets a game apart from the plain one: its odds, costs, noise and payoffs.

import { element, showEach } from "./elements.js";

export class Facts {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    root.classList.add("sg-facts");
  }

  /** @param {[string, string][]} facts names and texts */
  update(facts) {
    if (facts === this.facts) return;
    this.facts = facts;
    showEach(this.root, facts, () => element("span"), (fact, [name, text]) => {
      fact.replaceChildren(element("b", {}, name), ` ${text}`);
    });
  }

  destroy() {}
}
