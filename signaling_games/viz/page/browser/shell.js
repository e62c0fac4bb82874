// The frame around the views: the top bar, the three columns and the buttons that play.

import { whole } from "../../drawing/numbers.js";
import { component } from "./component.js";
import { SgSettings } from "./controls.js";
import { SgLesson, SgLessons } from "./lessons.js";
import { SgPreview } from "./preview.js";
import { SgShare } from "./share.js";
import { SgCharts } from "./views/charts.js";
import { SgClass } from "./views/class.js";
import { SgCompare } from "./views/compare.js";
import { SgLanguage } from "./views/language.js";
import { SgPair } from "./views/pair.js";
import { SgAgent, SgSociety } from "./views/society.js";

/** A lesson or a small projector needs their room. On a phone they only lie further down. */
function roomForSettings(lesson) {
  return innerWidth <= 960 || (innerWidth > 1100 && !lesson);
}

const SgTransport = component({
  template: `
    <footer class="sg-transport">
      <div class="sg-buttons">
        <button aria-label="Play" title="Space" :class="{ 'sg-next': !page.playing }" data-hands-back @click="command('play')"><sg-icon name="play"/><span>Play</span></button>
        <button aria-label="Pause" title="Space" :class="{ 'sg-next': page.playing }" data-hands-back @click="command('pause')"><sg-icon name="pause"/><span>Pause</span></button>
        <button aria-label="Step" title="One round" @click="command('step')"><sg-icon name="step-forward"/><span>Step</span></button>
        <button aria-label="Reset" title="Start again from the same seed" data-hands-back @click="command('reset')"><sg-icon name="skip-backward"/><span>Reset</span></button>
        <button aria-label="New seed" title="Start again from another seed" data-hands-back @click="command('reseed')"><sg-icon name="dice-5"/><span>New seed</span></button>
      </div>
      <label class="sg-speed">
        <span>Speed</span>
        <input type="range" aria-label="Speed" :aria-valuetext="pace" :max="speeds.length - 1"
          :value="speeds.indexOf(speed)" @input="setSpeed(speeds[$event.target.value])">
        <output>{{ pace }}</output>
      </label>
      <div v-if="page.busy || page.waiting" class="sg-busy" role="progressbar" :aria-label="work">{{ work }}</div>
      <p class="sg-round"><span>{{ page.finished ? "Last round" : "Round" }}</span> <b>{{ whole(page.round) }}</b></p>
    </footer>`,
  data: () => ({ draft: null }),
  computed: {
    speeds() {
      return this.page.menu.speeds;
    },
    speed() {
      return this.draft ?? this.page.speed;
    },
    pace() {
      return this.speed === "max" ? "flat out" : `${whole(Number(this.speed))} a second`;
    },
    work() {
      return this.page.busy || "Working…";
    },
  },
  watch: {
    "page.answers"() {
      this.draft = null;
    },
  },
  methods: {
    setSpeed(value) {
      this.draft = value;
      this.command("speed", { value });
    },
  },
});

export const FIRST_PARTS = [SgCharts, SgSettings, SgSociety, SgTransport]; // of the opening view

export const SgPage = component({
  components: {
    SgAgent, SgCharts, SgClass, SgCompare, SgLanguage, SgLesson, SgLessons, SgPair, SgPreview, SgSettings, SgShare,
    SgSociety, SgTransport,
  },
  template: `
    <div class="sg" :data-view="page.view" :data-played="page.round" :data-idle="page.idle">
      <header class="sg-top">
        <h1><span class="sg-logo"><i></i><i></i><i></i></span>Signaling games</h1>
        <nav v-if="page.menu" role="tablist">
          <button v-for="(label, name) in page.menu.views" :key="name" role="tab"
            :aria-selected="String(name === page.view)" data-hands-back @click="connection.openView(name)">{{ label }}</button>
        </nav>
        <div v-if="page.menu" class="sg-menu">
          <button v-if="!inClass" class="sg-wide" :aria-pressed="String(settings)" @click="settings = !settings"><sg-icon name="tune"/> Settings</button>
          <button @click="dialog = 'sg-lessons'"><sg-icon name="school"/> Lessons</button>
          <button v-if="!inClass" @click="dialog = 'sg-share'"><sg-icon name="share-variant"/> Share</button>
        </div>
      </header>
      <sg-class v-if="inClass"/>
      <main v-else-if="page.view" ref="main" :class="'sg-main sg-in-' + page.view">
        <div class="sg-centre">
          <sg-lesson v-if="page.lesson" :key="page.lesson.name + lessonsStarted" :lesson="page.lesson"/>
          <sg-error at="page"/>
          <div v-if="page.restoring !== null" class="sg-notice" role="status">
            Replaying this run up to round {{ whole(page.restoring) }}…
            <button data-hands-back @click="command('stop_here')">Stop here</button>
          </div>
          <div v-if="page.uploadAtRisk" class="sg-notice" role="status">
            This browser can't keep the upload. Save the demonstration under Share before you leave.
          </div>
          <section class="sg-card sg-stage">
            <component :is="'sg-' + page.scene.drawing" :key="page.view"/>
            <span v-if="page.started" :key="page.started" class="sg-toast">New run</span>
          </section>
        </div>
        <sg-charts/>
        <aside v-show="settings || page.picture.agent">
          <sg-agent v-if="page.picture.agent" :key="page.run" :agent="page.picture.agent"/>
          <sg-settings v-show="settings"/>
        </aside>
      </main>
      <p v-else class="sg-main sg-hint">{{ page.error ? page.error.text : "Building the model…" }}</p>
      <sg-transport v-if="page.view && !inClass"/>
      <component v-if="dialog" :is="dialog" @close="dialog = null" @start="lessonsStarted += 1"/>
      <sg-preview v-if="page.preview" :preview="page.preview"/>
    </div>`,
  data: () => ({ settings: roomForSettings(null), dialog: null, lessonsStarted: 0 }),
  computed: {
    inClass() {
      return this.page.view === "class";
    },
  },
  watch: {
    "page.lesson.name"(name) {
      this.settings = roomForSettings(name);
      this.toTop();
    },
    "page.view": "toTop",
    lessonsStarted: "toTop",
  },
  methods: {
    /** On a phone the columns are stacked, and what has just opened is at the top. */
    toTop() {
      this.$refs.main?.scrollTo(0, 0);
    },
  },
});
