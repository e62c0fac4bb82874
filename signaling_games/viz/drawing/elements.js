// Making HTML elements. Text always goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function button(text, pressed, attributes = {}) {
  const made = element("button", attributes, text);
  made.addEventListener("click", pressed);
  return made;
}

/**
 * Give `parent` one child for each item. Those that it has are kept, so that changes are animated.
 * @template Item
 * @param {Element} parent
 * @param {Item[]} items
 * @param {() => HTMLElement} make
 * @param {(child: any, item: Item) => void} fill
 */
export function showEach(parent, items, make, fill) {
  while (parent.children.length > items.length) parent.lastChild.remove();
  items.forEach((item, place) => fill(parent.children[place] ?? parent.appendChild(make()), item));
}
