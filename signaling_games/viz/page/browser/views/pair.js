// The Pair view: both players' urns, the paths from state to act, and one play walked through.

import { Pair } from "../../../drawing/pair.js";
import { component, hosting } from "../component.js";

const STAGE_MS = 750;
const [STATE, MESSAGE, REWARD, LEARNING] = [0, 1, 3, 4]; // stages of a play

export const SgPair = component({
  components: { SgPlayers: hosting(Pair) },
  template: `
    <div class="sg-view">
      <header class="sg-verdict" :class="{ 'sg-good': shown.separating }">
        <b>{{ shown.verdict }}</b><span>{{ shown.explanation }}</span>
      </header>
      <sg-players :data="players"/>
      <ol v-if="play" ref="story" class="sg-walk" aria-label="The last round">
        <li v-for="([name, text], index) in play.story" :key="name" tabindex="0" @click="goTo(index)" @focus="goTo(index)"
          :class="{ 'sg-now': index === stage, 'sg-later': index > stage, 'sg-deceptive': marks(index) }"><b>{{ name }}</b>{{ text }}</li>
      </ol>
      <p v-else class="sg-walk sg-hint">{{ page.picture.hint }}</p>
    </div>`,
  data: () => ({ stage: LEARNING, timer: 0 }),
  computed: {
    play() {
      return this.page.picture.play;
    },
    shown() {
      return this.play && this.stage < LEARNING ? this.play.before : this.page.picture;
    },
    players() {
      const drawn = { sender: this.drawn("sender", STATE), receiver: this.drawn("receiver", MESSAGE) };
      const deceptive = Boolean(this.play?.deceptive) && this.stage >= REWARD;
      return { scene: this.page.scene, picture: this.shown, path: this.play?.path.slice(0, this.stage + 1), deceptive, drawn };
    },
  },
  watch: {
    "page.round"() {
      this.goTo(STATE);
      if (!this.play) return;
      this.timer = setInterval(() => (this.stage = Math.min(this.stage + 1, LEARNING)), STAGE_MS);
      this.$nextTick(() => {
        for (const part of [this.$el, this.$refs.story]) part?.scrollIntoView({ block: "nearest" });
      });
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
    marks(stage) {
      return stage === REWARD && this.play.deceptive;
    },
    /** The urn opens at one stage, and its ball is drawn at the next. */
    drawn(role, opens) {
      if (!this.play || this.stage < opens) return null;
      return this.play[role].map(({ cue, option }) => ({ cue, option: this.stage > opens && option }));
    },
  },
});
