// A live curve over the rounds, with axes, bands, marks and the previous run.

/** About `count` round numbers from 0 that reach `top`. */
function ticksTo(top, count) {
  const power = 10 ** Math.floor(Math.log10(top / count));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power * count >= top - 1e-9);
  return Array.from({ length: Math.ceil(top / step - 1e-9) + 1 }, (_, index) => index * step);
}

function timeAxis(last, log, count) {
  if (!log) {
    const ticks = ticksTo(Math.max(last, 10), count);
    return { ticks, place: (round) => round / ticks[ticks.length - 1] };
  }
  const decades = Math.max(2, Math.ceil(Math.log10(last || 1)));
  const all = Array.from({ length: decades + 1 }, (_, power) => 10 ** power);
  const ticks = all.filter((_, power) => power % Math.ceil(decades / (count + 1)) === 0);
  return { ticks, place: (round) => Math.log10(Math.max(round, 1)) / decades };
}

component("sg-chart", {
  mixins: [painted],
  props: ["chart", "log"],
  template: `
    <figure class="sg-chart">
      <figcaption>
        <span>{{ chart.title }} <small>{{ chart.note }}</small></span>
        <b v-if="chart.headline" :style="{ color: chart.series[0].colour }">{{ latest }}</b>
      </figcaption>
      <div class="sg-fill"><canvas ref="canvas" role="img" :aria-label="chart.title"></canvas></div>
    </figure>`,
  computed: {
    latest() {
      const value = (page.rows[page.rows.length - 1] || {})[this.chart.series[0].key];
      if (value == null) return "–";
      return this.chart.share ? percent(value) : Number.isInteger(value) ? whole(value) : value.toFixed(2);
    },
  },
  watch: { chart: "repaint", log: "repaint", "page.rows": "repaint", "page.marks": "repaint" },
  methods: {
    paint(pen, width, height) {
      const { chart } = this;
      const box = { left: 40, right: width - 16, top: 8, bottom: height - 20 };
      const last = Math.max(page.round, chart.horizon || 0);
      const time = timeAxis(last, this.log, width > 420 ? 6 : 4);
      const previous = chart.headline ? page.previous : [];
      let top = chart.share ? 1 : chart.top || 1;
      for (const row of chart.share ? [] : [...page.rows, ...previous]) {
        for (const { key } of chart.series) top = Math.max(top, row[key] || 0);
      }
      const levels = ticksTo(top, height > 170 ? 5 : chart.share ? 2 : 3);
      const x = (round) => box.left + time.place(round) * (box.right - box.left);
      const y = (value) => box.bottom - (value / levels[levels.length - 1]) * (box.bottom - box.top);
      const curve = (rows, key) =>
        rows.filter((row) => row[key] != null).map((row) => [x(row.round), y(row[key])]);

      for (const level of levels) {
        stroke(pen, [[box.left, y(level)], [box.right, y(level)]], level ? "#e9eaee" : "#9aa1ad", 1);
        write(pen, chart.share ? percent(level) : brief(level), box.left - 6, y(level), "right");
      }
      for (const tick of time.ticks) write(pen, brief(tick), x(tick), box.bottom + 12);

      pen.save();
      pen.beginPath();
      pen.rect(box.left - 2, 0, box.right - box.left + 4, box.bottom + 2);
      pen.clip();
      for (const round of page.marks) {
        stroke(pen, [[x(round), box.top], [x(round), box.bottom]], "#9aa1ad", 1, [3, 3]);
      }
      if (previous.length) stroke(pen, curve(previous, chart.series[0].key), "#c3c8d1", 2);
      for (const { band, colour } of chart.series.filter((series) => series.band)) {
        const outline = [...curve(page.rows, band[0]), ...curve(page.rows, band[1]).reverse()];
        stroke(pen, outline, "transparent", 1);
        pen.fillStyle = `${colour}26`;
        pen.fill();
      }
      for (const { key, colour, dashed } of chart.series) {
        const thickness = chart.events ? 1.6 : 2.5;
        stroke(pen, curve(page.rows, key), colour, thickness, dashed ? [5, 4] : []);
      }
      for (const [round, value, colour] of chart.events || []) {
        const [across, down] = [x(round), y(value)];
        const corners = [[0, -1], [-5, -10], [5, -10], [0, -1]];
        stroke(pen, corners.map(([dx, dy]) => [across + dx, Math.max(down, 11) + dy]), INK, 2);
        Object.assign(pen, { fillStyle: colour }).fill();
      }
      pen.restore();
    },
  },
});

component("sg-charts", {
  template: `
    <section class="sg-card sg-charts" aria-label="Curves">
      <sg-chart v-for="chart in page.charts" :key="chart.title" :chart="chart" :log="log"/>
      <footer>
        <span><template v-if="page.previous.length"><i class="sg-faint"></i>previous run</template></span>
        <span>rounds</span>
        <label><input type="checkbox" :checked="log" @change="$set(page.logTime, page.view, !log)"> log scale</label>
      </footer>
    </section>`,
  computed: { log: () => page.logTime[page.view] ?? ["pair", "compare"].includes(page.view) },
});
