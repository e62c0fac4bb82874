// A table of payoffs, with a box for each state and act. It is sent when the focus leaves it.

import { component } from "./component.js";

export const SgGrid = component({
  props: ["control"],
  template: `
    <div class="sg-grid" role="group" :aria-label="control.label" @focusout="leave"
      @keydown.enter="$event.target.matches('input') && $event.target.blur()" @keydown.esc="giveUp">
      <table>
        <tr><td></td><th v-for="(act, column) in control.columns" :key="column" scope="col">{{ act }}</th></tr>
        <tr v-for="(state, row) in control.rows" :key="row">
          <th scope="row">{{ state }}</th>
          <td v-for="(act, column) in control.columns" :key="column">
            <input type="text" :value="cells[row][column]" spellcheck="false" autocomplete="off"
              :aria-label="control.label + ' in state ' + state + ' for act ' + act"
              @focus="$event.target.select()" @input="edit(row, column, $event.target.value)">
          </td>
        </tr>
      </table>
      <button v-if="control.given" :aria-label="'Reset ' + control.label" @click="reset">Reset table</button>
    </div>`,
  // As any control, it shows a draft from the first keystroke until the server has answered.
  data: () => ({ draft: null, editing: false }),
  computed: {
    inForce() {
      return this.control.value.split("; ").map((row) => row.split(", "));
    },
    cells() {
      return this.draft ?? this.inForce;
    },
  },
  watch: {
    "page.answers"() {
      if (!this.editing) this.draft = null;
    },
    "control.value": "giveUp",
  },
  methods: {
    edit(row, column, text) {
      const draft = this.cells.map((cells) => [...cells]);
      draft[row][column] = text;
      Object.assign(this, { draft, editing: true });
    },
    leave({ relatedTarget }) {
      if (!this.editing || this.$el.querySelector("table").contains(relatedTarget)) return;
      const value = this.draft.map((cells) => cells.map((cell) => cell.trim() || "0").join(", ")).join("; ");
      if (value === this.control.value) return this.giveUp();
      this.editing = false;
      this.command("change", { name: this.control.name, value });
    },
    giveUp() {
      Object.assign(this, { draft: null, editing: false });
    },
    reset() {
      this.command("change", { name: this.control.name, value: "" });
    },
  },
});
