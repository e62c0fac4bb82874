// The curves beside every view.

import { Chart } from "../../../drawing/chart.js";
import { component, hosting } from "../component.js";

export const SgCharts = component({
  components: { SgChart: hosting(Chart, "figure") },
  template: `
    <section class="sg-card sg-charts" aria-label="Curves">
      <sg-chart v-for="data in charts" :key="data.chart.title" :data="data"/>
      <footer>
        <span><template v-if="page.previous.length"><i class="sg-faint"></i>previous run</template></span>
        <span>rounds</span>
        <label><input type="checkbox" :checked="log" @change="$set(logIn, page.view, !log)"> log scale</label>
      </footer>
    </section>`,
  data: () => ({ logIn: { pair: true, compare: true } }),
  computed: {
    log() {
      return Boolean(this.logIn[this.page.view]);
    },
    charts() {
      const { charts, rows, previous, marks } = this.page;
      return charts.map((chart) => ({ chart, rows, previous, marks, log: this.log }));
    },
  },
});
