// The Compare view: the standings, and the runs' paths over the replicator dynamics.

import { disc, stroke, write } from "../../../drawing/canvas.js";
import { INK } from "../../../drawing/colours.js";
import { Facts } from "../../../drawing/facts.js";
import { percent, ticksTo } from "../../../drawing/numbers.js";
import { component, hosting, painted } from "../component.js";

export const SgCompare = component({
  components: { SgFacts: hosting(Facts) },
  mixins: [painted],
  template: `
    <div class="sg-view sg-compare">
      <sg-facts :data="page.scene.facts"/>
      <table>
        <tr><th>Rule</th><th v-for="heading in page.scene.headings" :key="heading">{{ heading }}</th></tr>
        <tr v-for="rule in page.picture.rules" :key="rule.label">
          <td><i :style="{ background: rule.colour }"></i>{{ rule.label }}</td>
          <td v-for="(cell, column) in rule.cells" :key="column">{{ cell }}</td>
        </tr>
      </table>
      <h3 v-if="page.scene.field">Phase portrait <small>arrows: replicator dynamics; lines: the first runs</small></h3>
      <h3 v-else>{{ page.scene.lanes }} <small v-if="!page.scene.conflict">a game of 2 states and 2 messages gets a phase portrait instead</small></h3>
      <div class="sg-fill"><canvas ref="canvas" role="img" aria-label="Where the runs stand"></canvas></div>
    </div>`,
  watch: { "page.picture": "repaint", "page.scene": "repaint" },
  methods: {
    paint(pen, width, height) {
      if (this.page.picture.rules) (this.page.scene.field ? this.paintPortrait : this.paintRuns)(pen, width, height);
    },

    paintPortrait(pen, width, height) {
      const side = Math.min(width - 70, height - 56);
      const left = (width - side + 36) / 2;
      const at = (x, y) => [left + x * side, 14 + (1 - y) * side];
      const fastest = Math.max(...this.page.scene.field.map(([, , dx, dy]) => Math.hypot(dx, dy))) || 1;
      stroke(pen, [at(0, 0), at(1, 0), at(1, 1), at(0, 1), at(0, 0)], "#c3c8d1", 1);
      for (const [x, y, dx, dy] of this.page.scene.field) {
        const length = 0.055 * Math.sqrt(Math.hypot(dx, dy) / fastest);
        const towards = (angle, reach, from) => [from[0] + reach * Math.cos(angle), from[1] + reach * Math.sin(angle)];
        const angle = Math.atan2(dy, dx);
        const tip = towards(angle, length, [x, y]);
        const [one, other] = [2.7, -2.7].map((turn) => towards(angle + turn, length / 2.5, tip));
        stroke(pen, [[x, y], tip, one, tip, other].map(([across, up]) => at(across, up)), "#a9b0bc", 1.3);
      }
      for (const { paths, colour } of this.page.picture.rules) {
        for (const path of paths) {
          stroke(pen, path.map(([across, up]) => at(across, up)), `${colour}b3`, 1.8);
          const [x, y] = at(path.at(-1)[0], path.at(-1)[1]);
          this.dot(pen, x, y, 5.5, colour);
        }
      }
      const ends = ["1→B 2→A", "1→A 2→B", "A→2 B→1", "A→1 B→2"].map((end) => (side > 230 ? end : end.slice(0, 3)));
      for (const upright of [false, true]) {
        pen.save();
        pen.translate(...(upright ? [left - 22, 14 + side] : [left, side + 42]));
        pen.rotate(upright ? -Math.PI / 2 : 0);
        write(pen, ends[2 * Number(upright)], 0, 0, "left");
        write(pen, upright ? "Receiver" : "Sender", side / 2, 0, "center", INK, "500 15px");
        write(pen, ends[2 * Number(upright) + 1], side, 0, "right");
        pen.restore();
      }
      if (!this.page.scene.corners_signal) return;
      write(pen, "signaling system", left + side - 10, 7, "right");
      write(pen, "signaling system", left + 10, side + 25, "left");
    },

    paintRuns(pen, width, height) {
      const { rules } = this.page.picture;
      const x = (share) => 20 + share * (width - 44);
      const lane = (height - 24) / rules.length;
      for (const tick of ticksTo(1, 5)) {
        stroke(pen, [[x(tick), 0], [x(tick), height - 22]], "#e9eaee", 1);
        write(pen, percent(tick), x(tick), height - 9);
      }
      const [across, align] = this.page.scene.conflict ? [x(1), "right"] : [x(0) + 6, "left"]; // where few runs are
      rules.forEach(({ label, colour, dots }, place) => {
        write(pen, label, across, (place + 0.5) * lane, align, INK, "500 15px");
        dots.forEach((value, run) =>
          this.dot(pen, x(value), (place + 0.1 + (0.8 * run) / dots.length) * lane, 4, `${colour}99`),
        );
      });
    },

    dot(pen, x, y, radius, fillStyle) {
      pen.beginPath();
      disc(pen, x, y, radius);
      Object.assign(pen, { fillStyle }).fill();
    },
  },
});
