// Space plays and pauses, unless the focus is on a control that has its own use for it.

const USES_SPACE = "button, summary, select, dialog, [role=button], input:not([type=range])";

/** Keeps Space for playing, by moving the focus off a control whose work is done. */
export class Keys {
  /** @param {() => void} toggle plays or pauses */
  constructor(toggle) {
    this.toggle = toggle;
    this.byPointer = false; // whether the mouse or a finger was used last
  }

  /** @param {AbortSignal} signal ends the listening */
  listen(signal) {
    addEventListener("keydown", (event) => this.press(event), { signal });
    addEventListener("pointerdown", () => (this.byPointer = true), { signal });
    addEventListener("click", (event) => this.clicked(event), { signal });
    addEventListener("change", (event) => this.changed(event), { signal });
  }

  press(event) {
    this.byPointer = false;
    if (event.code !== "Space" || event.target.closest(USES_SPACE)) return;
    event.preventDefault();
    if (!event.repeat) this.toggle();
  }

  /** A button that starts a run is marked `data-hands-back`: pressed again, it would discard that run. */
  clicked({ target }) {
    const control = target.closest("button, summary, [type=checkbox]");
    if (!control || control.closest("dialog")) return;
    if (this.byPointer || control.matches("[data-hands-back]")) this.release();
  }

  changed({ target }) {
    if (target.matches("[type=file]") || (this.byPointer && target.matches("select"))) this.release();
  }

  /** Browsers remember where the focus was, so Tab goes on from there. */
  release() {
    const { activeElement } = document;
    if (activeElement instanceof HTMLElement && !activeElement.closest("dialog[open]")) activeElement.blur();
  }
}
