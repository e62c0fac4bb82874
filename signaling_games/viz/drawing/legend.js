// The legend of a map: an entry for each coloured group.

import { element, showEach } from "./elements.js";
import { whole } from "./numbers.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** Pointing at an entry singles its group out, and pressing it chooses the group's hub. */
export class Legend {
  /**
   * @param {HTMLElement} root
   * @param {(key: number | string | null) => void} highlight
   * @param {(agent: number) => void} choose
   */
  constructor(root, highlight, choose) {
    this.root = root;
    this.highlight = highlight;
    this.choose = choose;
    this.groups = [];
    this.list = element("div", { class: "sg-contents" });
    this.rest = element("small");
    root.classList.add("sg-legend");
    Object.assign(root, { role: "group", ariaLabel: "Legend" });
    root.append(this.list, this.rest);
    root.addEventListener("pointerleave", () => highlight(null));
    root.addEventListener("focusout", () => highlight(null));
  }

  /** `hint` stands after the entries, where there are no more groups to speak of. */
  update({ groups, unlisted }, hint) {
    this.groups = groups.filter((group) => group.lexicon || group.label);
    const longest = Math.max(...this.groups.map((group) => (group.lexicon || group.label).length));
    this.root.style.setProperty("--entry", `${Math.max(longest + 7, 20)}ch`);
    showEach(this.list, this.groups, () => this.newEntry(), (entry, { colour, lexicon, label, size }) => {
      const [dot, text, count] = entry.children;
      dot.style.background = colour;
      text.textContent = lexicon || label;
      count.textContent = whole(size);
    });
    this.rest.textContent = unlisted ? `and ${whole(unlisted)} smaller` : hint;
    this.rest.className = unlisted ? "" : "sg-welcome";
  }

  /** Tab stops at the first entry alone, and the arrow keys go on to the others. */
  newEntry() {
    const place = this.list.children.length;
    const entry = element("button", { tabindex: place ? "-1" : "0" }, element("i"), element("span"), element("b"));
    const group = () => this.groups[place];
    entry.addEventListener("pointerenter", (event) => event.pointerType === "mouse" && this.highlight(group().key));
    entry.addEventListener("focus", () => entry.matches(":focus-visible") && this.highlight(group().key));
    entry.addEventListener("click", () => group().lexicon && this.choose(group().hub));
    entry.addEventListener("keydown", (event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      /** @type {HTMLElement} */ (this.list.children[place + STEPS[event.key]])?.focus();
    });
    return entry;
  }
}
