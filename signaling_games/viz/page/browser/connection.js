// The conversation with the server. The browser asks for each frame, and the server plays only
// while it answers: a slow, hidden or vanished tab is never flooded and costs nothing.

const CALM_MS = 200; // curves and legends need not follow every frame, and they cost the most
const CALM_FRAMES = 4;
const CROWDED = 0.06; // seconds between frames
const PATIENCE_MS = 8000; // then the answer was lost with a dropped connection

/** All that the page shows, before the first frame. */
export function blankPage() {
  return {
    // The parts of a frame, as `Tab` names them.
    view: null, run: null, round: 0, playing: false, busy: null, speed: 0, interval: 0, menu: null, lesson: null,
    address: "", error: null, controls: [], charts: [], scene: null, picture: null, script: "",
    rows: [], previous: [], marks: [],
    calmPicture: null,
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
    this.commands = [];
    this.buffers = [];
    this.ticket = 0;
    this.asked = null; // when the request that is on its way was sent
    this.commanded = false; // whether it holds a command
    this.timer = this.slow = 0;
    this.held = { rows: [], charts: [], since: 0, frames: 0 };
  }

  /** Queue a command for `Tab`. Of the values that a slider is dragged through, the last is sent. */
  command(name, values = {}, buffer = null) {
    const last = this.commands.at(-1);
    if (name === "change" && last?.do === name && last.name === values.name) this.commands.pop();
    if (name === "play" || name === "pause") this.page.playing = name === "play";
    this.commands.push({ do: name, ...values });
    if (buffer) this.buffers = [buffer];
    if (this.asked === null) this.ask();
  }

  ask() {
    const request = { ticket: ++this.ticket, commands: this.commands.splice(0) };
    this.asked = performance.now();
    this.commanded = request.commands.length > 0;
    this.page.idle = false;
    this.stop();
    this.timer = setTimeout(() => this.askAgain(), PATIENCE_MS);
    if (this.commanded) this.slow = setTimeout(() => (this.page.waiting = true), 700);
    this.send(JSON.stringify(request), this.buffers.splice(0));
  }

  askAgain() {
    this.commands.push({ do: "open", query: location.search });
    this.ask();
  }

  askIfSeen() {
    if (this.asked === null && !document.hidden) this.ask();
  }

  stop() {
    clearTimeout(this.timer);
    clearTimeout(this.slow);
  }

  receive(text, buffers) {
    const { page, held } = this;
    const { ticket, new_rows, charts, download, ...parts } = JSON.parse(text);
    if (this.commands.some((queued) => queued.do === "play" || queued.do === "pause")) {
      delete parts.playing;
    }
    for (const [name, part] of Object.entries(parts)) page[name] = Object.freeze(part);
    if (new_rows) held.rows = held.rows.slice(0, new_rows.start).concat(new_rows.rows);
    if (charts) held.charts = Object.freeze(charts);
    const due = ++held.frames >= CALM_FRAMES && performance.now() > held.since + CALM_MS;
    if (due || this.commanded || !page.playing) {
      Object.assign(page, { rows: Object.freeze(held.rows), charts: held.charts, calmPicture: page.picture });
      Object.assign(held, { since: performance.now(), frames: 0 });
    }
    if (parts.address) history.replaceState(history.state, "", parts.address);
    if (download) save(download, buffers[0]);
    if (ticket === this.ticket) this.planNextRequest();
  }

  planNextRequest() {
    const { page } = this;
    const interval = page.busy ? CALM_MS : Math.max(1000 * page.interval, CALM_MS / page.speed || 0);
    const took = performance.now() - this.asked;
    // In a crowd, a slow answer means a queue. Backing off empties it.
    const wait = page.interval > CROWDED ? Math.min(Math.max(interval, 8 * took), 3000) : interval - took;
    this.stop();
    this.asked = null;
    page.waiting = false;
    if (this.commands.length) this.ask();
    else if (page.playing || page.busy) this.timer = setTimeout(() => this.askIfSeen(), Math.max(wait, 0));
    else page.idle = true;
  }
}
