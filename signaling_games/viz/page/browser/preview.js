// The preview of an upload. The server reads the file again after each answer.

import { component } from "./component.js";
import { SgDialog } from "./dialog.js";

const SgAnswer = component({
  props: ["control", "given", "asked"], // whether the visitor has given it, and whether it is asked for
  template: `
    <label class="sg-answer" :class="{ 'sg-asked': asked }">{{ control.label }}
      <select v-model="place">
        <option v-if="given || place < 0" :value="-1">{{ asked ? "Choose…" : "Automatic" }}</option>
        <option v-for="(choice, index) in control.choices" :key="index" :value="index">{{ choice.label }}</option>
      </select>
    </label>`,
  computed: {
    place: {
      get() {
        return this.control.choices.findIndex((choice) => choice.value === this.control.value);
      },
      set(place) {
        this.command("answer", { option: this.control.option, value: this.control.choices[place]?.value ?? null });
      },
    },
  },
});

/** The one question with two parts: a column of people, and the columns of those they name. */
const SgColumns = component({
  props: ["control", "given", "asked"],
  template: `
    <fieldset class="sg-answer sg-columns" :class="{ 'sg-asked': asked }">
      <label>Who
        <select v-model="who" @change="answer">
          <option v-if="who === null" :value="null">Choose…</option>
          <option v-for="choice in control.choices" :key="choice.value" :value="choice.value">{{ choice.label }}</option>
        </select>
      </label>
      <span>with whom</span>
      <label v-for="choice in others" :key="choice.value">
        <input type="checkbox" :value="choice.value" v-model="whom" @change="answer"> {{ choice.label }}
      </label>
    </fieldset>`,
  data: () => ({ who: null, whom: [] }),
  computed: {
    columns() {
      return this.control.choices.map((choice) => choice.value).join(); // these change with the encoding or the sheet
    },
    others() {
      return this.control.choices.filter((choice) => choice.value !== this.who);
    },
  },
  watch: {
    "control.value": {
      immediate: true,
      handler(value) {
        if (value) [this.who, ...this.whom] = value.split(",");
      },
    },
    columns() {
      [this.who = null, ...this.whom] = this.control.value?.split(",") ?? [];
      this.$emit("complete", true);
    },
  },
  methods: {
    answer() {
      const whom = this.others.map((choice) => choice.value).filter((value) => this.whom.includes(value));
      const complete = this.who !== null && whom.length > 0;
      this.$emit("complete", complete);
      if (complete) this.command("answer", { option: this.control.option, value: [this.who, ...whom].join(",") });
    },
  },
  beforeDestroy() {
    this.$emit("complete", true);
  },
});

export const SgPreview = component({
  components: { SgAnswer, SgColumns, SgDialog },
  props: ["preview"],
  template: `
    <sg-dialog :heading="preview.name" class="sg-preview" @close="command('cancel')">
      <div v-if="preview.rows.length" class="sg-rows" tabindex="0" role="group" aria-label="The first rows">
        <table><tr v-for="(row, index) in preview.rows" :key="index">
          <td v-for="(cell, column) in row" :key="column">{{ cell }}</td>
        </tr></table>
      </div>
      <p v-if="preview.error" class="sg-error" role="alert">{{ preview.error }}</p>
      <p v-if="preview.question" class="sg-question" role="status">{{ preview.question.cause }}</p>
      <p v-else-if="!complete" class="sg-question" role="status">Choose who, and at least one column of those whom they name.</p>
      <template v-if="ready">
        <h3>{{ whole(preview.n_agents) }} agents and {{ whole(preview.n_links) }} {{ preview.n_links === 1 ? "link" : "links" }}</h3>
        <ul class="sg-names" tabindex="0" aria-label="The names found">
          <li v-for="(name, index) in preview.names" :key="index">{{ name }}</li>
          <li v-if="unnamed" class="sg-more">and {{ whole(unnamed) }} more</li>
        </ul>
        <ul v-if="preview.changes.length" class="sg-question" aria-label="Merged or dropped">
          <li v-for="change in preview.changes" :key="change">{{ change }}</li>
        </ul>
      </template>
      <div class="sg-answers">
        <component v-for="control in preview.controls" :key="control.option" :control="control"
          :is="control.option === 'columns' ? 'sg-columns' : 'sg-answer'" :given="control.option in preview.answers"
          :asked="Boolean(preview.question) && preview.question.option === control.option" @complete="complete = $event"/>
      </div>
      <small v-if="ready && preview.notes.length">{{ preview.notes.join(" ") }}</small>
      <sg-error at="upload"/>
      <div class="sg-actions sg-decide">
        <button class="sg-accept" :disabled="!ready" @click="command('accept')">Use this network</button>
        <button @click="command('cancel')">Cancel</button>
      </div>
    </sg-dialog>`,
  data: () => ({ complete: true }),
  computed: {
    ready() {
      return this.complete && this.preview.n_agents !== null;
    },
    unnamed() {
      return this.preview.n_agents - this.preview.names.length;
    },
  },
});
