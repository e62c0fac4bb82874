// The Society view: the network, its legend, the chosen agent and the experiments by hand.

import { Portrait } from "../../../drawing/portrait.js";
import { Society } from "../../../drawing/society.js";
import { component, hosting } from "../component.js";

const WELCOME =
  "Each dot is an agent that signals to its neighbours. Press Play: it takes a colour once it has " +
  "a convention. Click it to see its urns.";

const WELCOME_TO_CONFLICT =
  "Each dot is an agent that signals to its neighbours. Press Play: its colour tells how many of " +
  "the plays in which it sends are deceptive.";

const SgExperiments = component({
  template: `
    <div class="sg-experiments sg-actions">
      <button title="Replace a random fifth of the agents" @click="command('experiment', { kind: 'newborns', value: 0.2 })">20% newborns</button>
      <button title="Move a random tenth of the links" @click="command('experiment', { kind: 'rewire', value: 0.1 })">Rewire 10%</button>
    </div>`,
});

export const SgSociety = component({
  components: { SgExperiments, SgMap: hosting(Society) },
  template: `
    <div class="sg-view">
      <sg-map ref="map" :data="map" @choose="choose" @colour="command('colour', $event)"/>
      <sg-experiments ref="experiments"/>
    </div>`,
  computed: {
    map() {
      const { scene, picture, calmPicture, round, lesson, restoring } = this.page;
      const welcome = picture.colouring === "deception" ? WELCOME_TO_CONFLICT : WELCOME;
      return { scene, picture, calmPicture, round, hint: round || lesson || restoring ? "" : welcome };
    },
  },
  mounted() {
    this.$refs.map.drawing.tools.prepend(this.$refs.experiments.$el);
  },
  methods: {
    choose({ agent, shift }) {
      if (shift && this.page.picture.agent && agent !== null) {
        this.command("experiment", { kind: "toggle_link", value: agent });
      } else this.command("choose", { agent });
    },
  },
});

export const SgAgent = component({
  components: { SgPortrait: hosting(Portrait) },
  props: ["agent"],
  template: `
    <section class="sg-card sg-agent" aria-label="The chosen agent">
      <header>
        <h2><i :style="{ background: page.picture.groups[page.picture.group_of[agent.index]].colour }"></i>{{ agent.name }}</h2>
        <button aria-label="Close" @click="command('choose', { agent: null })"><sg-icon name="close"/></button>
      </header>
      <sg-portrait :data="agent"/>
      <h3>Experiment on</h3>
      <div class="sg-segments">
        <button :aria-pressed="String(!wholeRegion)" @click="region = false">this agent</button>
        <button :aria-pressed="String(wholeRegion)" :disabled="!agent.region" @click="region = true">its region</button>
      </div>
      <div class="sg-convention">
        <label v-for="(part, index) in page.scene.convention" :key="index">{{ part.label }}
          <select v-model="convention[index]">
            <option v-for="(option, value) in part.options" :value="value">{{ option }}</option>
          </select>
        </label>
      </div>
      <div class="sg-actions">
        <button v-if="convention.length" @click="act('teach', convention)">Give this convention</button>
        <button v-if="convention.length" title="It keeps to this convention, whatever happens" @click="act('commit', convention)">Commit to it</button>
        <button v-if="agent.committed" @click="act('release')">Release</button>
        <button @click="act('newborn')">Make newborn</button>
        <button @click="act('isolate')">Cut off</button>
      </div>
      <sg-error at="experiment"/>
      <small>Choose another agent with Shift held, to add or cut a link to it.</small>
    </section>`,
  data() {
    return { region: false, convention: [] };
  },
  computed: {
    wholeRegion() {
      return this.region && this.agent.region > 0;
    },
  },
  watch: { "agent.index": "introduce" },
  mounted() {
    this.introduce();
  },
  methods: {
    /** Come into view, with the agent's own convention in the pickers if it has one. */
    introduce() {
      this.convention = this.page.scene.convention.map((part, state) => this.agent.convention?.[state] ?? part.first);
      this.$nextTick(() => this.$el.scrollIntoView({ block: "nearest" }));
    },
    act(kind, value = null) {
      this.command("experiment", { kind, value, region: this.wholeRegion });
    },
  },
});
