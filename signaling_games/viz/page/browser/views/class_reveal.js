// After a class: its map, its success beside each rule's, and the rule that it was most like.

import { component } from "../component.js";
import { SgClassMap } from "./class_map.js";

const ACTS = { map: "1. The map", success: "2. Success", rule: "3. The rule" };
const KEPT_ACT = "signaling-games reveal "; // with the class's file, a key in the tab's storage

/** Shares by round as the points of a line, in a box of 100 by 100. One round is a level line. */
function points(shares) {
  const all = shares.length > 1 ? shares : [...shares, ...shares];
  return all.flatMap((share, round) => (share === null ? [] : `${(100 * round) / (all.length - 1)},${100 - 100 * share}`));
}

/** The class's success over one rule's band. */
const SgBand = component({
  props: ["band", "detailed"],
  template: `
    <svg class="sg-band" viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      <path v-if="detailed" class="sg-levels" d="M0 25H100M0 50H100M0 75H100"/>
      <template v-if="band">
        <polygon :points="[...points(band[0]), ...points(band[2]).reverse()].join(' ')"/>
        <polyline class="sg-median" :points="points(band[1]).join(' ')"/>
      </template>
      <polyline class="sg-blind" :points="points([page.scene.blind]).join(' ')"/>
      <polyline v-if="detailed" class="sg-people" :points="points(page.scene.peoples_success).join(' ')"/>
      <polyline class="sg-whole" :points="points(page.scene.success).join(' ')"/>
    </svg>`,
  methods: { points },
});

const SgSuccess = component({
  components: { SgBand },
  template: `
    <div class="sg-success">
      <figure>
        <h2>The class ended at {{ percent(page.scene.success[last - 1]) }} <small>success in {{ window }}, {{ counted }}</small></h2>
        <div class="sg-plot">
          <div class="sg-levels"><span>100%</span><span>50%</span><span>0%</span></div>
          <div class="sg-fill"><sg-band :band="shown && shown.band" :detailed="true"/></div>
          <div class="sg-rounds"><span>1</span><span>round</span><span>{{ page.scene.success.length }}</span></div>
        </div>
        <figcaption>
          <span><i class="sg-whole"></i>the class</span>
          <span v-if="hasPeoplesLine"><i class="sg-people"></i>person to person</span>
          <span v-if="shown"><i class="sg-median"></i>{{ shown.label }}, at its defaults: 80% of {{ page.picture.runs_done }} runs in these seats</span>
          <span><i class="sg-blind"></i>a blind guess</span>
        </figcaption>
      </figure>
      <div class="sg-rules">
        <button v-for="each in page.picture.bands" :key="each.rule" :aria-pressed="String(each === shown)" @click="chosen = each.rule">
          <span>{{ each.label }}</span>
          <span class="sg-fill"><sg-band :band="each.band"/></span>
        </button>
      </div>
    </div>`,
  data: () => ({ chosen: "roth_erev" }),
  computed: {
    shown() {
      return this.page.picture.bands.find(({ rule }) => rule === this.chosen);
    },
    /** The last round that has a success. Agents may have played on after the people had left. */
    last() {
      return this.page.scene.success.map((share) => share !== null).lastIndexOf(true) + 1;
    },
    window() {
      return this.last > 1 ? `rounds ${Math.max(1, this.last - this.page.scene.window + 1)} to ${this.last}` : "round 1";
    },
    counted() {
      return this.page.scene.agents_only ? "all played by agents" : "in the plays where a person chose";
    },
    hasPeoplesLine() {
      const { success, peoples_success } = this.page.scene;
      return peoples_success.some((share, round) => share !== null && share !== success[round]);
    },
  },
});

const SgRanking = component({
  props: ["verdict"],
  template: `
    <div class="sg-ranking">
      <h2>{{ verdict.title }}</h2>
      <p>{{ verdict.text }}</p>
      <template v-if="verdict.ranking">
        <ol :style="{ '--guessing': 100 * verdict.guessing + '%', '--rows': Math.ceil(verdict.ranking.length / 2) }">
          <li v-for="fit in verdict.ranking" :key="fit.rule" :class="{ 'sg-close': fit.close }">
            <span>{{ fit.label }}</span>
            <div><i :style="{ width: 100 * fit.chance + '%' }"></i></div>
            <b>{{ (100 * fit.chance).toFixed(1) }}%</b>
          </li>
        </ol>
        <p class="sg-method">A bar is the chance that a rule gave to a typical choice, once fitted to the other players. The line is a blind guess.
          The order also counts a rule's parameters against it. From {{ whole(verdict.choices) }} choices by people; agents' choices are left out.</p>
      </template>
    </div>`,
});

export const SgReveal = component({
  components: { SgClassMap, SgRanking, SgSuccess },
  template: `
    <div class="sg-step">
      <main class="sg-main">
        <section class="sg-card sg-revealed">
          <sg-error at="page"/>
          <sg-class-map v-if="act === 'map'" :map="page.scene.map"/>
          <sg-success v-else-if="act === 'success'"/>
          <sg-ranking v-else-if="page.picture.verdict" :verdict="page.picture.verdict"/>
          <p v-else class="sg-hint">{{ work }}</p>
        </section>
      </main>
      <footer class="sg-transport">
        <div class="sg-buttons">
          <button v-for="(label, name) in acts" :key="name" :class="{ 'sg-next': name === act }"
            :aria-pressed="String(name === act)" @click="show(name)">{{ label }}</button>
        </div>
        <div v-if="!page.picture.verdict" class="sg-busy" role="progressbar" :aria-label="work">{{ work }}</div>
        <p v-else class="sg-brief">{{ page.scene.brief }}</p>
        <div class="sg-buttons sg-last">
          <button @click="command('download', { kind: 'plays' })"><sg-icon name="download"/><span>Plays as CSV</span></button>
          <button title="This one stays under Earlier classes" @click="leave"><sg-icon name="plus"/><span>New class</span></button>
        </div>
      </footer>
    </div>`,
  data() {
    const key = KEPT_ACT + this.page.scene.file;
    return { key, act: this.connection.places.storage?.getItem(key) ?? "map", acts: ACTS };
  },
  computed: {
    work() {
      const { runs, runs_done } = this.page.picture;
      return runs_done < runs ? `The rules are playing: run ${runs_done + 1} of ${runs}…` : "Fitting the rules to the class…";
    },
  },
  methods: {
    show(act) {
      this.act = act;
      this.connection.places.store(this.key, act);
    },
    /** If the class is shown again, it starts with its map. */
    leave() {
      this.connection.places.storage?.removeItem(this.key);
      this.command("new_class");
    },
  },
});
