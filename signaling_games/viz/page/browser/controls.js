// The settings. The server describes each control; nothing here knows a parameter by name.

import { component } from "./component.js";

const SgUpload = component({
  template: `
    <label class="sg-upload" title="An edge list, a matrix, GML, GraphML, GEXF or Pajek">
      <sg-icon name="upload"/> Upload a network file<input type="file" @change="upload">
    </label>`,
  methods: {
    async upload({ target }) {
      const [file] = target.files;
      if (!file) return;
      // One byte past the limit is enough for the server to refuse it.
      const bytes = await file.slice(0, this.page.menu.max_upload + 1).arrayBuffer();
      target.value = "";
      this.command("upload", { name: file.name }, bytes);
    },
  },
});

const SgControl = component({
  components: { SgUpload },
  props: ["control"],
  template: `
    <div class="sg-control" :class="'sg-is-' + control.kind">
      <label :for="id">{{ control.label }}
        <span v-if="control.live" class="sg-live" title="Acts at once on the running model">live</span>
      </label>
      <input v-if="control.kind === 'switch'" :id="id" type="checkbox" role="switch" :checked="value"
        @change="change($event.target.checked)">
      <select v-else-if="control.kind === 'choice'" :id="id" :value="value" @change="change($event.target.value)">
        <option v-for="[option, label] in control.options" :key="option" :value="option">{{ label }}</option>
      </select>
      <div v-else-if="control.kind === 'several'" :id="id" class="sg-several">
        <label v-for="[option, label] in control.options" :key="option">
          <input type="checkbox" :checked="value.split(',').includes(option)" @change="toggle(option)">{{ label }}
        </label>
      </div>
      <input v-else :id="id" type="text" :value="value" :placeholder="control.hint" spellcheck="false"
        :inputmode="control.kind === 'number' ? 'decimal' : 'text'" autocomplete="off"
        @input="draft = $event.target.value" @change="change($event.target.value)" @keydown.enter="$event.target.blur()">
      <input v-if="control.stops" type="range" :aria-label="control.label + ' slider'" :aria-valuetext="value"
        :max="control.stops.length - 1" :value="nearestStop" @input="drag" @change="change(stopAt($event))">
      <small>{{ control.meaning }}</small>
      <sg-upload v-if="control.upload"/>
      <sg-error :at="control.name"/>
    </div>`,
  data: () => ({ draft: null, dragging: false }), // what is being typed or dragged, until the server has answered
  computed: {
    id() {
      return `sg-${this.control.name}`;
    },
    value() {
      return this.draft ?? this.control.value;
    },
    nearestStop() {
      const gaps = this.control.stops.map((stop) => Math.abs(stop - (Number(this.value) || 0)));
      return gaps.indexOf(Math.min(...gaps));
    },
  },
  watch: {
    "page.controls": "settle",
    "page.error": "settle",
  },
  methods: {
    settle() {
      if (!this.connection.commands.length && !this.dragging) this.draft = null;
    },
    stopAt(event) {
      return this.control.stops[event.target.value];
    },
    drag(event) {
      this.draft = this.stopAt(event);
      this.dragging = true;
      if (this.control.live) this.command("change", { name: this.control.name, value: this.draft });
    },
    change(value) {
      this.draft = value;
      this.dragging = false;
      this.command("change", { name: this.control.name, value });
    },
    toggle(option) {
      const chosen = new Set(this.value.split(","));
      if (!chosen.delete(option)) chosen.add(option);
      this.change([...chosen].join(","));
    },
  },
});

export const SgSettings = component({
  components: { SgControl },
  template: `
    <section class="sg-card sg-settings" aria-label="Settings">
      <p v-if="page.view === 'compare'" class="sg-key">A change starts a new race.</p>
      <p v-else class="sg-key"><span class="sg-live">live</span> acts at once. The rest start a new run.</p>
      <details v-for="(group, index) in page.controls" :key="page.view + group.title" class="sg-group" :open="index < 2">
        <summary>{{ group.title }}</summary>
        <sg-control v-for="control in group.controls" :key="control.name" :control="control"/>
      </details>
    </section>`,
});
