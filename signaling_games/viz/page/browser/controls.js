// The settings. The server describes each control; nothing here knows a parameter by name.

import { component } from "./component.js";
import { SgFileButton } from "./dialog.js";
import { SgGrid } from "./grid.js";

const DRAG_MS = 200; // between the values that a dragged slider sends, each of which is logged

export const SgControl = component({
  components: { SgFileButton, SgGrid },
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
      <sg-grid v-else-if="control.kind === 'table'" :id="id" :control="control"/>
      <input v-else :id="id" type="text" :value="value" :placeholder="control.hint" spellcheck="false"
        :inputmode="control.kind === 'number' ? 'decimal' : 'text'" autocomplete="off"
        @input="edit($event.target.value)" @blur="finish" @keydown.enter="finish" @keydown.esc="giveUp">
      <input v-if="control.stops" type="range" :aria-label="control.label + ' slider'" :aria-valuetext="value"
        :max="control.stops.length - 1" :value="nearestStop" @pointerdown="firstStop = nearestStop"
        @input="drag($event.target.valueAsNumber)" @change="finish" @pointerup="finish" @pointercancel="finish" @blur="finish">
      <small>{{ control.meaning }}</small>
      <small v-if="control.note" class="sg-note">{{ control.note }}</small>
      <sg-file-button v-if="control.upload" send-as="upload" :limit="page.menu.max_upload"
        title="A table or a workbook, GML, GraphML, GEXF or Pajek">Upload a network file</sg-file-button>
      <sg-error :at="control.name"/>
    </div>`,
  // A control shows the server's value, but for a draft: from the first keystroke or drag until
  // the server has answered.
  data: () => ({ draft: null, editing: false, firstStop: null, sentAt: 0, sent: null }),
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
    "page.answers"() {
      if (!this.editing) this.draft = null;
    },
  },
  methods: {
    edit(value) {
      if (!this.editing) this.sent = this.control.value;
      Object.assign(this, { draft: value, editing: true });
    },
    drag(stop) {
      this.edit(String(this.control.stops[stop]));
      if (stop === this.firstStop && !this.control.live) this.draft = this.control.value; // dragged back
      if (this.control.live && performance.now() > this.sentAt + DRAG_MS) this.send();
    },
    /** Only a value that differs is sent, so that a look at a control starts no new run. */
    finish(event) {
      if (event.key === "Enter") event.target.blur();
      if (!this.editing) return;
      Object.assign(this, { editing: false, firstStop: null });
      if (this.draft !== this.sent) this.send();
      else if (this.draft === this.control.value) this.draft = null;
    },
    giveUp() {
      Object.assign(this, { draft: null, editing: false });
    },
    change(value) {
      this.draft = value;
      this.send();
    },
    send() {
      Object.assign(this, { sent: this.draft, sentAt: performance.now() });
      this.command("change", { name: this.control.name, value: this.draft });
    },
    toggle(option) {
      const chosen = new Set(this.value.split(",").filter(Boolean));
      if (!chosen.delete(option)) chosen.add(option);
      this.change([...chosen].join(",") || ","); // the empty text would ask for the default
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
      <p v-if="page.idle_settings.length" class="sg-key sg-idle">Kept, but without effect here:
        {{ page.idle_settings.map(([label, value]) => label + " " + value).join(" · ") }}.</p>
    </section>`,
});
