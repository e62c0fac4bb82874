// Play, Pause and Step for a widget. It asks Python for each frame, one at a time.

import { button, element } from "../../drawing/elements.js";
import { whole } from "../../drawing/numbers.js";

const FRAME_MS = 40;
const SLOW_MS = 700;
const SPEEDS = [1, 10, 30, 100, 300, 1000, 10000, 1e9]; // the last is flat out

export class Transport {
  /**
   * @param {HTMLElement} root
   * @param {number} speed in rounds a second
   * @param {(message: object) => void} send
   */
  constructor(root, speed, send) {
    this.root = root;
    this.send = send;
    this.playing = false;
    this.ticket = null; // of the request that is on its way
    this.askedAt = this.timer = 0;
    this.play = button("Play", () => this.command("play"));
    this.pause = button("Pause", () => this.command("pause"));
    const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
    const label = (pace) => (pace === SPEEDS.at(-1) ? "flat out" : `${whole(pace)} a second`);
    this.speed = element("select", { "aria-label": "Speed" }, ...speeds.map((pace) => new Option(label(pace), String(pace))));
    this.speed.value = String(speed);
    this.slowUntil = 0;
    this.status = element("span", { role: "status" });
    this.round = element("b");
    this.error = element("p", { class: "sg-error", role: "alert", hidden: "" });
    const buttons = element("div", { class: "sg-actions" }, this.play, this.pause, button("Step", () => this.command("step")));
    const round = element("p", {}, "Round ", this.round);
    root.append(this.error, element("footer", { class: "sg-player" }, buttons, this.speed, this.status, round));
    this.setPlaying(false);
  }

  showRound(round) {
    this.round.textContent = whole(round);
  }

  setPlaying(playing) {
    this.playing = playing;
    this.play.classList.toggle("sg-next", !playing);
    this.pause.classList.toggle("sg-next", playing);
  }

  command(name) {
    this.setPlaying(name === "play");
    this.error.hidden = true;
    this.ask(name, false);
  }

  /** The ticket tells this view's answers from those of another view of the same widget. */
  ask(name, again) {
    clearTimeout(this.timer);
    this.asked = name;
    this.ticket = Math.random().toString(36);
    this.askedAt = performance.now();
    this.timer = setTimeout(() => (this.status.textContent = "Waiting for Python…"), SLOW_MS);
    delete this.root.dataset.idle;
    this.send({ do: name, again, speed: Number(this.speed.value), ticket: this.ticket });
  }

  hear({ ticket, error, waiting, running, compiling }) {
    if (error) Object.assign(this.error, { textContent: error, hidden: false });
    if (error || !running) this.setPlaying(false);
    if (ticket !== this.ticket) return;
    clearTimeout(this.timer);
    if (waiting) {
      this.status.textContent = "Waiting for the cell…";
      this.timer = setTimeout(() => this.ask(this.asked, false), SLOW_MS);
      return;
    }
    if (compiling) this.slowUntil = performance.now() + SLOW_MS; // a frame that plays no round can't tell
    const isSlow = this.playing && performance.now() < this.slowUntil;
    const pace = isSlow ? "Compiling, so play is slow…" : "";
    this.status.textContent = running ? pace : "The model has stopped itself.";
    const wait = FRAME_MS - (performance.now() - this.askedAt);
    // A hidden tab gets no animation frames, and so waits.
    const next = () => requestAnimationFrame(() => this.playing && this.ticket === ticket && this.ask("play", true));
    if (this.playing) this.timer = setTimeout(next, Math.max(wait, 0));
    else this.root.dataset.idle = "true";
  }

  destroy() {
    this.playing = false;
    clearTimeout(this.timer);
  }
}
