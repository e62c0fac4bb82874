// A box that finds an agent by its name.

import { element } from "./elements.js";

const MAX_OFFERS = 20;

/** A name as it is searched: in lower case, and without accents. */
const plain = (name) => name.normalize("NFD").replace(/\p{Diacritic}/gu, "").toLowerCase().trim();

/** The agents whose names hold a text, those that match it best first. */
function matches({ names, numbered }, typed) {
  const text = numbered ? plain(typed).replace(/^agent\s*/, "") : plain(typed);
  const searched = names.map(plain);
  const rank = (agent) => [names[agent] === typed, searched[agent] === text, searched[agent].startsWith(text), true].indexOf(true);
  return [...names.keys()].filter((agent) => searched[agent].includes(text)).sort((a, b) => rank(a) - rank(b));
}

export class Finder {
  /**
   * @param {HTMLElement} root
   * @param {(agent: number, shift: boolean) => void} found
   */
  constructor(root, found) {
    this.found = found;
    this.scene = null;
    this.offers = element("datalist", { id: `sg-names-${Math.random().toString(36).slice(2)}` });
    const label = "Find an agent";
    this.box = element("input", { type: "text", list: this.offers.id, placeholder: label, "aria-label": label });
    this.box.addEventListener("focus", () => this.offer());
    this.box.addEventListener("input", (event) => {
      const picked = !(event instanceof InputEvent) || event.inputType === "insertReplacementText";
      if (picked) this.find(false);
      else this.offer();
    });
    this.box.addEventListener("keydown", (event) => event.key === "Enter" && this.find(event.shiftKey));
    root.classList.add("sg-finder");
    root.append(this.box, this.offers);
  }

  offer() {
    const agents = matches(this.scene, this.box.value).slice(0, MAX_OFFERS);
    this.box.setCustomValidity("");
    this.offers.replaceChildren(...agents.map((agent) => element("option", { value: this.scene.names[agent] })));
  }

  find(shift) {
    if (!this.box.value.trim()) return;
    const [agent] = matches(this.scene, this.box.value);
    this.box.setCustomValidity(agent === undefined ? "No agent has that name." : "");
    if (!this.box.reportValidity()) return;
    this.box.value = "";
    this.found(agent, shift);
  }
}
