// The Society view: the network, its legend, the chosen agent and the experiments by hand.

import { NetworkMap } from "../../../drawing/network.js";
import { Urns } from "../../../drawing/urns.js";
import { component, hosting } from "../component.js";

const SgExperiments = component({
  template: `
    <div class="sg-experiments sg-actions">
      <button title="Replace a random fifth of the agents" @click="command('experiment', { kind: 'newborns', value: 0.2 })">20% newborns</button>
      <button title="Move a random tenth of the links" @click="command('experiment', { kind: 'rewire', value: 0.1 })">Rewire 10%</button>
    </div>`,
});

export const SgSociety = component({
  components: { SgExperiments, SgNetwork: hosting(NetworkMap) },
  template: `
    <div class="sg-view">
      <header class="sg-view-head">
        <div class="sg-segments" role="group" aria-label="Colour by">
          <button v-for="(label, name) in page.scene.colourings" :key="name"
            :aria-pressed="String(name === page.calmPicture.colouring)"
            @click="command('colour', { by: name })">{{ label }}</button>
        </div>
        <span>{{ page.calmPicture.summary }}</span>
      </header>
      <sg-network :data="map" @choose="choose"/>
      <div class="sg-tools"><sg-experiments/><small>Click an agent to see its urns and experiment on it.</small></div>
      <ul class="sg-legend" aria-label="Legend" @pointerleave="highlight = null">
        <li v-for="(group, rank) in listed" :key="rank" @pointerenter="point($event, group)"
          @click="group.lexicon && command('choose', { agent: group.hub })">
          <i :style="{ background: group.colour }"></i>
          <span>{{ group.lexicon || group.label }}</span><b>{{ whole(group.size) }}</b>
        </li>
        <li v-if="unlisted">and {{ whole(unlisted) }} smaller</li>
        <li v-if="unplayed && !page.lesson" class="sg-welcome">Each dot is an agent that signals to its
          neighbours. Press Play: it takes a colour once it has settled on a convention.</li>
      </ul>
    </div>`,
  data: () => ({ highlight: null }),
  computed: {
    map() {
      const { scene, picture, calmPicture, round } = this.page;
      return { scene, picture, calmPicture, round, highlight: this.highlight };
    },
    listed() {
      return this.page.calmPicture.groups.filter((group) => group.lexicon || group.label);
    },
    unlisted() {
      return this.page.calmPicture.unlisted;
    },
    unplayed() {
      return this.page.rows.length < 2;
    },
  },
  methods: {
    choose({ agent, shift }) {
      if (shift && this.page.picture.agent && agent !== null) {
        this.command("experiment", { kind: "toggle_link", value: agent });
      } else this.command("choose", { agent });
    },
    point(event, group) {
      if (event.pointerType === "mouse") this.highlight = group.key;
    },
  },
});

export const SgAgent = component({
  components: { SgUrns: hosting(Urns) },
  props: ["agent"],
  template: `
    <section class="sg-card sg-agent" aria-label="The chosen agent">
      <header>
        <h2><i :style="{ background: page.picture.groups[page.picture.group_of[agent.index]].colour }"></i>{{ agent.name }}</h2>
        <button aria-label="Close" @click="command('choose', { agent: null })"><sg-icon name="close"/></button>
      </header>
      <p>{{ agent.summary }}</p>
      <sg-urns v-for="table in agent.tables" :key="table.title" :data="{ table }"/>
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
        <button @click="act('newborn')">Make newborn</button>
        <button @click="act('isolate')">Cut off</button>
      </div>
      <sg-error at="experiment"/>
      <small>Shift-click another agent to add or cut a link to it.</small>
    </section>`,
  data() {
    return { region: false, convention: this.page.scene.convention.map((part) => part.first) };
  },
  computed: {
    wholeRegion() {
      return this.region && this.agent.region > 0;
    },
  },
  methods: {
    act(kind, value = null) {
      this.command("experiment", { kind, value, region: this.wholeRegion });
    },
  },
});
