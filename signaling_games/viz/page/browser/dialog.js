// What the dialogs are made of.

import { component } from "./component.js";

export const SgDialog = component({
  props: ["heading"],
  template: `
    <dialog class="sg-dialog" :aria-label="heading" @close="$emit('close')" @click.self="$el.close()">
      <div>
        <header>
          <h2>{{ heading }}</h2>
          <button aria-label="Close" @click="$el.close()"><sg-icon name="close"/></button>
        </header>
        <slot/>
      </div>
    </dialog>`,
  mounted() {
    this.$el.showModal();
  },
  beforeDestroy() {
    this.$el.close();
    this.keys.release();
  },
});

/** Sends a file to the server, with the command `sendAs`. */
export const SgFileButton = component({
  props: ["sendAs", "limit"],
  template: `
    <label class="sg-upload"><sg-icon name="upload"/> <slot/><input type="file" @change="send"></label>`,
  methods: {
    async send({ target }) {
      const [file] = target.files;
      if (!file) return;
      // One byte past the limit is enough for the server to refuse it.
      const bytes = await file.slice(0, this.limit + 1).arrayBuffer();
      target.value = "";
      this.command(this.sendAs, { name: file.name }, bytes);
    },
  },
});
