// The ways to take a run away, and to open one that was saved.

import { component } from "./component.js";
import { SgDialog, SgFileButton } from "./dialog.js";

const DOWNLOADS = { csv: "Data (CSV)", png: "Figure (PNG)", svg: "Figure (SVG)", py: "Python" };

export const SgShare = component({
  components: { SgDialog, SgFileButton },
  template: `
    <sg-dialog heading="Share this run" @close="$emit('close')">
      <h3>Link</h3>
      <div class="sg-link">
        <input readonly aria-label="Link" :value="link" @focus="$event.target.select()">
        <div class="sg-actions" v-if="clipboard"><button @click="copy">{{ copied === link ? "Copied" : "Copy" }}</button></div>
      </div>
      <label v-if="hasPast"><input type="checkbox" v-model="withPast">
        Open at round {{ whole(page.restoring || page.round) }}, with the live changes and experiments so far</label>
      <p v-if="isOnUpload">A link can't carry the uploaded network. A saved demonstration does.</p>
      <h3>The whole demonstration</h3>
      <div class="sg-actions sg-files">
        <button @click="command('download', { kind: 'json' })"><sg-icon name="download"/> Save to a file</button>
        <sg-file-button send-as="load" :limit="page.menu.max_file">Open a saved file</sg-file-button>
      </div>
      <sg-error at="share"/>
      <h3>Download</h3>
      <div class="sg-actions">
        <button v-for="(label, kind) in downloads" :key="kind" @click="command('download', { kind })">
          <sg-icon name="download"/> {{ label }}
        </button>
      </div>
      <h3>Python that reruns it</h3>
      <pre tabindex="0">{{ page.script }}</pre>
    </sg-dialog>`,
  data: () => ({ copied: null, withPast: true, downloads: DOWNLOADS }),
  computed: {
    hasPast() {
      return this.page.address.includes("#");
    },
    isOnUpload() {
      return this.page.address.includes("network=uploaded");
    },
    link() {
      const { address } = this.page;
      return location.origin + location.pathname + (this.withPast ? address : address.split("#")[0]);
    },
    clipboard: () => navigator.clipboard,
  },
  watch: {
    "page.run"() {
      this.$emit("close"); // a saved file has opened
    },
  },
  mounted() {
    this.command("pause"); // so that the link, the files and the lines are all of one round
  },
  methods: {
    async copy() {
      await navigator.clipboard.writeText(this.link);
      this.copied = this.link;
    },
  },
});
