// Urns. A table of them is { title, options, colours, unit, urns: [{ cue, weights }] }.

const MAX_BALLS = 28; // a fuller urn is drawn to scale

component("sg-urns", {
  props: ["table", "balls", "drawn"], // `drawn` is { cue, option, change } during a walk-through
  template: `
    <div class="sg-urns" :class="{ 'sg-jars': balls, 'sg-few': urns.length <= 2 }">
      <h3>{{ table.title }} <small>{{ table.unit }}</small></h3>
      <div v-for="urn in urns" :key="urn.cue" class="sg-urn" :class="{ 'sg-open': urn.open, 'sg-unused': urn.faint }">
        <b :style="{ width: cueWidth }">{{ urn.cue }}</b>
        <div>
          <div v-if="balls" class="sg-jar">
            <i v-for="(ball, index) in urn.balls" :key="index" :style="ball.style"
              :class="{ 'sg-drawn': ball.drawn }">{{ ball.option }}</i>
          </div>
          <div class="sg-bar">
            <span v-for="part in urn.parts" :key="part.option" :style="[part.style, { flexGrow: 100 * part.share }]"
              :title="part.option + ': ' + part.amount">
              <template v-if="part.share > 0.08"><b>{{ part.option }}</b></template>
              <template v-if="part.share > 0.28">({{ part.amount }})</template>
            </span>
          </div>
        </div>
      </div>
    </div>`,
  computed: {
    cueWidth() {
      return `${Math.max(...this.table.urns.map((urn) => urn.cue.length)) + 0.5}ch`;
    },
    urns() {
      const { options, colours, unit, urns } = this.table;
      return urns.map(({ cue, weights, faint }) => {
        const total = weights.reduce((sum, weight) => sum + weight, 0);
        const drawn = this.drawn && this.drawn.find((draw) => draw.cue === cue);
        const parts = weights
          .map((weight, index) => ({
            option: options[index],
            share: weight / total,
            amount: unit === "balls" ? brief(weight) : percent(weight),
            style: { background: colours[index], color: inkOn(colours[index]) },
          }))
          .filter((part) => part.share > 0.002);
        const count = unit === "balls" ? Math.min(Math.max(total, parts.length), MAX_BALLS) : MAX_BALLS;
        const balls = parts.flatMap(({ option, share, style }) =>
          Array.from({ length: this.balls ? Math.round(share * count) : 0 }, (_, index) => ({
            option: option === "black" ? "" : option,
            style,
            drawn: index === 0 && drawn && drawn.option === option,
          })),
        );
        return { cue, parts, balls, open: Boolean(drawn), faint: faint && !drawn };
      });
    },
  },
});
