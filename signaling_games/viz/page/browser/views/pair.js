// The Pair view: both players' urns, the paths from state to act, and one play walked through.

import { disc, write } from "../../../drawing/canvas.js";
import { INK, MUTED, inkOn } from "../../../drawing/colours.js";
import { Urns } from "../../../drawing/urns.js";
import { component, hosting, painted } from "../component.js";

const STAGE_MS = 750;
const [STATE, MESSAGE, LEARNING] = [0, 1, 4]; // stages of a play

const SgPaths = component({
  mixins: [painted],
  props: ["sends", "acts", "unused", "play", "stage"],
  template: `<div class="sg-fill"><canvas ref="canvas" role="img"
    aria-label="From state to message to act, with lines as wide as their probability"></canvas></div>`,
  watch: { sends: "repaint", stage: "repaint", play: "repaint" },
  methods: {
    paint(pen, width, height) {
      const { columns } = this.page.scene;
      if (!columns) return;
      const radii = columns.map(({ labels }) => Math.min(26, (0.44 * (height - 30)) / labels.length, width / 12));
      const x = (column) => width / 2 + (column - 1) * (width / 2 - radii[column] - 10);
      const y = (column, row) => 30 + ((row + 0.5) * (height - 30)) / columns[column].labels.length;
      const path = this.play ? this.play.path.slice(0, this.stage + 1) : [];
      const join = (column, from, to, colour, thickness) => {
        const middle = (x(column) + x(column + 1)) / 2;
        const [start, end] = [y(column, from), y(column + 1, to)];
        pen.beginPath();
        pen.moveTo(x(column), start);
        pen.bezierCurveTo(middle, start, middle, end, x(column + 1), end);
        Object.assign(pen, { strokeStyle: colour, lineWidth: thickness }).stroke();
      };

      [this.sends, this.acts].forEach((chances, column) => {
        chances.forEach((row, from) =>
          row.forEach((chance, to) => {
            const colour = columns[column + 1].colours[to] + (path.length ? "55" : "b3");
            const idle = this.unused.includes(columns[1].labels[column ? from : to]);
            if (chance > 0.004 && !idle) join(column, from, to, colour, 0.9 * radii[0] * chance);
          }),
        );
        if (path.length > column + 1) join(column, path[column], path[column + 1], INK, 4);
      });
      columns.forEach(({ name, labels, colours }, column) => {
        write(pen, name, x(column), 12, "center", MUTED, "500 16px");
        const radius = radii[column];
        labels.forEach((label, row) => {
          pen.globalAlpha = column === 1 && this.unused.includes(label) && path[1] !== row ? 0.18 : 1;
          pen.beginPath();
          if (column === 1) disc(pen, x(column), y(column, row), radius);
          else pen.roundRect(x(column) - radius, y(column, row) - radius, 2 * radius, 2 * radius, radius / 3);
          const strokeStyle = path[column] === row ? INK : "#ffffff";
          Object.assign(pen, { fillStyle: colours[row], strokeStyle, lineWidth: radius / 3 }).stroke();
          pen.fill();
          const size = radius * Math.min(1.05, 2.4 / label.length);
          write(pen, label, x(column), y(column, row) + 1, "center", inkOn(colours[row]), `700 ${size}px`);
          pen.globalAlpha = 1;
        });
      });
    },
  },
});

export const SgPair = component({
  components: { SgPaths, SgUrns: hosting(Urns) },
  template: `
    <div class="sg-view">
      <header class="sg-verdict" :class="{ 'sg-good': shown.separating }">
        <b>{{ shown.verdict }}</b><span>{{ shown.explanation }}</span>
      </header>
      <div class="sg-pair">
        <sg-urns :data="{ table: shown.sender, balls: roomy.sender, drawn: drawn('sender', ${STATE}) }"/>
        <sg-paths :sends="shown.sends" :acts="shown.acts" :unused="shown.unused" :play="play" :stage="stage"/>
        <sg-urns :data="{ table: receiver, balls: roomy.receiver, drawn: drawn('receiver', ${MESSAGE}) }"/>
      </div>
      <ol v-if="play" class="sg-walk" aria-label="The last round">
        <li v-for="([name, text], index) in play.story" :key="name" @click="goTo(index)"
          :class="{ 'sg-now': index === stage, 'sg-later': index > stage }"><b>{{ name }}</b>{{ text }}</li>
      </ol>
      <p v-else class="sg-walk sg-hint">Press Step to follow a single play, from the state to the change in the urns.</p>
    </div>`,
  data: () => ({ stage: LEARNING, timer: 0 }),
  computed: {
    play() {
      return this.page.picture.play;
    },
    shown() {
      return this.play && this.stage < LEARNING ? this.play.before : this.page.picture;
    },
    roomy() {
      return { sender: this.page.picture.sender.urns.length <= 4, receiver: this.page.picture.receiver.urns.length <= 4 };
    },
    receiver() {
      const { receiver, unused } = this.shown;
      return { ...receiver, urns: receiver.urns.map((urn) => ({ ...urn, faint: unused.includes(urn.cue) })) };
    },
  },
  watch: {
    "page.round"() {
      this.goTo(STATE);
      if (this.play) this.timer = setInterval(() => (this.stage = Math.min(this.stage + 1, LEARNING)), STAGE_MS);
    },
  },
  beforeDestroy() {
    clearInterval(this.timer);
  },
  methods: {
    goTo(stage) {
      clearInterval(this.timer);
      this.stage = stage;
    },
    /** The urn opens at one stage, and its ball is drawn at the next. */
    drawn(role, opens) {
      if (!this.play || this.stage < opens) return null;
      return this.play[role].map(({ cue, option }) => ({ cue, option: this.stage > opens && option }));
    },
  },
});
