// The conversation with the server. The browser asks for each frame, and the server plays only
// while it answers: a slow, hidden or vanished tab is never flooded and costs nothing.

const CALM_MS = 200; // curves and legends need not follow every frame, and they cost the most
const CALM_FRAMES = 4;
const CROWDED = 0.06; // seconds between frames
const PATIENCE_MS = 8000; // then the answer was lost with a dropped connection

const page = Vue.observable({
  // The parts of a frame, as `Tab.frame` names them.
  view: null, run: null, round: 0, playing: false, busy: null, speed: 0, interval: 0, menu: null, lesson: null,
  address: "", error: null, controls: [], charts: [], scene: null, picture: null, script: "",
  rows: [], previous: [], marks: [],
  calmPicture: null,
  waiting: false, // for an answer that is slow to come
  idle: false, // nothing is asked, and nothing will be until the next command
  logTime: {},
});

const line = { send: null, commands: [], buffers: [], ticket: 0, asked: null, commanded: false, timer: 0, slow: 0 };
const held = { rows: [], charts: [], since: 0, frames: 0 };

/** Queue a command for `Tab`. Of the values that a slider is dragged through, the last is sent. */
function command(name, values = {}, buffer = null) {
  const last = line.commands[line.commands.length - 1];
  if (name === "change" && last && last.do === name && last.name === values.name) line.commands.pop();
  if (name === "play" || name === "pause") page.playing = name === "play";
  line.commands.push({ do: name, ...values });
  if (buffer) line.buffers = [buffer];
  if (line.asked === null) ask();
}

function ask() {
  const request = { ticket: ++line.ticket, commands: line.commands.splice(0) };
  line.asked = performance.now();
  line.commanded = request.commands.length > 0;
  page.idle = false;
  clearTimeout(line.timer);
  clearTimeout(line.slow);
  line.timer = setTimeout(askAgain, PATIENCE_MS);
  if (line.commanded) line.slow = setTimeout(() => (page.waiting = true), 700);
  line.send(JSON.stringify(request), line.buffers.length ? line.buffers.splice(0) : undefined);
}

function askAgain() {
  line.commands.push({ do: "open", query: location.search });
  ask();
}

function receive(text, buffers) {
  const { ticket, new_rows, charts, download, ...parts } = JSON.parse(text);
  if (line.commands.some((queued) => queued.do === "play" || queued.do === "pause")) {
    delete parts.playing;
  }
  for (const [name, part] of Object.entries(parts)) page[name] = Object.freeze(part);
  if (new_rows) held.rows = Object.freeze(held.rows.slice(0, new_rows.start).concat(new_rows.rows));
  if (charts) held.charts = Object.freeze(charts);
  const due = ++held.frames >= CALM_FRAMES && performance.now() > held.since + CALM_MS;
  if (due || line.commanded || !page.playing) {
    Object.assign(page, { rows: held.rows, charts: held.charts, calmPicture: page.picture });
    Object.assign(held, { since: performance.now(), frames: 0 });
  }
  if (parts.address) history.replaceState(history.state, "", parts.address);
  if (download) save(download, buffers[0]);
  if (ticket !== line.ticket) return;

  const interval = page.busy ? CALM_MS : Math.max(1000 * page.interval, CALM_MS / page.speed || 0);
  const took = performance.now() - line.asked;
  // In a crowd, a slow answer means a queue. Backing off empties it.
  const wait = page.interval > CROWDED ? Math.min(Math.max(interval, 8 * took), 3000) : interval - took;
  clearTimeout(line.timer);
  clearTimeout(line.slow);
  line.asked = null;
  page.waiting = false;
  if (line.commands.length) ask();
  else if (page.playing || page.busy) line.timer = setTimeout(askIfSeen, Math.max(wait, 0));
  else page.idle = true;
}

function askIfSeen() {
  if (line.asked === null && !document.hidden) ask();
}

function save(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

module.exports = {
  mounted() {
    line.send = this.exchange;
    document.addEventListener("visibilitychange", askIfSeen);
    command("open", { query: location.search });
  },
  methods: { jupyter_frame: receive },
};
