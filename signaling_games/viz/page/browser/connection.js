// The conversation with the server. The browser asks for each frame, and the server plays only
// while it answers: a slow, hidden or vanished tab is never flooded and costs nothing.

import { Places } from "./places.js";

const CALM_MS = 200; // curves and legends need not follow every frame, and they cost the most
const CALM_FRAMES = 4;
const CROWDED = 0.06; // seconds between frames
const PATIENCE_MS = 8000; // then the answer may have been lost with a dropped connection
const MAX_COMMANDS = 100; // in one request

/** All that the page shows, before the first frame. */
export function blankPage() {
  return {
    // The parts of a frame, as `Tab` names them.
    view: null, run: null, round: 0, playing: false, busy: null, speed: 0, interval: 0, menu: null, lesson: null,
    address: "", error: null, controls: [], idle_settings: [], charts: [], scene: null, picture: null, script: "",
    restoring: null, finished: false, preview: null, rows: [], previous: [], marks: [],
    calmPicture: null,
    answers: 0, // goes up whenever every command so far has been answered
    started: 0, // goes up with each new run that a setting or a button has started
    uploadAtRisk: false, // the browser has no room to keep it
    waiting: false, // for an answer that is slow to come
    idle: false, // nothing is asked, and nothing will be until the next command
  };
}

function save(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/** Sends commands to the server, one request at a time, and writes its answers into `page`. */
export class Connection {
  /**
   * @param {ReturnType<typeof blankPage>} page
   * @param {(request: string, buffers: ArrayBuffer[]) => void} send
   */
  constructor(page, send) {
    this.page = page;
    this.send = send;
    this.places = new Places();
    this.queue = []; // of { command, buffer }
    this.ticket = 0;
    this.asked = null; // when the request that is on its way was sent
    this.sent = []; // the names of its commands
    this.opening = 0; // the ticket of the latest request to open an address
    this.timer = this.slow = 0;
    this.held = { rows: [], charts: [], since: 0, frames: 0 };
  }

  /** Queue a command for `Tab`. Of the values that a slider is dragged through, the last is sent. */
  command(name, values = {}, buffer = null) {
    const last = this.queue.at(-1)?.command;
    if (name === "change" && last?.do === name && last.name === values.name) this.queue.pop();
    if (name === "play" || name === "pause") this.page.playing = name === "play";
    this.queue.push({ command: { do: name, ...values }, buffer });
    if (this.asked === null) this.ask();
  }

  /** Show what the address bar holds: at the start, and after Back, Forward or an edit. */
  open() {
    const { address, run } = this.places.here();
    this.places.leave();
    this.command("open", { query: address, run }, this.places.uploadOf(address));
  }

  openView(name) {
    const place = this.places.ofView(name);
    this.command("view", { name, ...place }, place && this.places.uploadOf(place.address));
  }

  ask() {
    // A request carries one buffer, which belongs to its last command.
    const withBuffer = this.queue.findIndex(({ buffer }) => buffer);
    const batch = this.queue.splice(0, Math.min(withBuffer + 1 || Infinity, MAX_COMMANDS));
    const commands = batch.map(({ command }) => command);
    this.ticket += 1;
    this.asked = performance.now();
    this.sent = commands.map((command) => command.do);
    if (this.sent.includes("open")) this.opening = this.ticket;
    this.page.idle = false;
    this.stopTimers();
    this.timer = setTimeout(() => this.askAgain(), PATIENCE_MS);
    if (commands.length) this.slow = setTimeout(() => (this.page.waiting = true), 700);
    const buffer = batch.at(-1)?.buffer;
    this.send(JSON.stringify({ ticket: this.ticket, commands }), buffer ? [buffer] : []);
  }

  askAgain() {
    if (this.places.latest) this.queue.unshift({ command: { do: "resend" }, buffer: null });
    else this.open(); // the request that was lost had the address
    this.ask();
  }

  askIfSeen() {
    if (this.asked === null && !document.hidden) this.ask();
  }

  stopTimers() {
    clearTimeout(this.timer);
    clearTimeout(this.slow);
  }

  isQueued(...names) {
    return this.queue.some(({ command }) => names.includes(command.do));
  }

  receive(text, buffers) {
    const { page, held } = this;
    const { ticket, new_rows, charts, download, upload, ...parts } = JSON.parse(text);
    if (this.isQueued("play", "pause")) delete parts.playing;
    if (parts.run && parts.run !== page.run && !parts.view && !parts.menu) page.started += 1;
    for (const [name, part] of Object.entries(parts)) page[name] = Object.freeze(part);
    if (new_rows) held.rows = held.rows.slice(0, new_rows.start).concat(new_rows.rows);
    if (charts) held.charts = Object.freeze(charts);
    const due = ++held.frames >= CALM_FRAMES && performance.now() > held.since + CALM_MS;
    if (due || this.sent.length || !page.playing) {
      Object.assign(page, { rows: Object.freeze(held.rows), charts: held.charts, calmPicture: page.picture });
      Object.assign(held, { since: performance.now(), frames: 0 });
    }
    if (upload) page.uploadAtRisk = !this.places.keepUpload(upload);
    if (download) save(download, buffers[0]);
    // Until the server has answered for an address, the address is the visitor's.
    if (page.view && ticket >= this.opening && !this.isQueued("open")) {
      this.places.follow({ view: page.view, run: page.run, address: page.address }, page.playing);
    }
    if (ticket === this.ticket) this.planNextRequest();
  }

  planNextRequest() {
    const { page } = this;
    const replaying = page.restoring !== null;
    const least = replaying ? 0 : CALM_MS / page.speed || 0;
    const interval = page.busy ? CALM_MS : Math.max(1000 * page.interval, least);
    const took = performance.now() - this.asked;
    // In a crowd, a slow answer means a queue. Backing off empties it.
    const wait = page.interval > CROWDED ? Math.min(Math.max(interval, 8 * took), 3000) : interval - took;
    this.stopTimers();
    this.asked = null;
    page.waiting = false;
    if (this.queue.length) return this.ask();
    if (this.sent.length) page.answers += 1;
    if (!(page.playing || page.busy || replaying)) page.idle = true;
    else if (wait > 0) this.timer = setTimeout(() => this.askIfSeen(), wait);
    else this.askIfSeen(); // so that the server plays while this frame is painted
  }
}
