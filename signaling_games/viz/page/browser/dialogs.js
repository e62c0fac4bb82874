// The list of lessons, and the ways to take a run away.

import { component } from "./component.js";

const SgDialog = component({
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
});

export const SgLessons = component({
  components: { SgDialog },
  template: `
    <sg-dialog heading="Lessons" @close="$emit('close')">
      <div class="sg-lesson-list">
        <button v-for="(lesson, index) in page.menu.lessons" :key="lesson.name" @click="start(lesson)">
          <small>{{ index + 1 }} · {{ page.menu.views[lesson.view] }}</small>
          <b>{{ lesson.title }}</b><span>{{ lesson.question }}</span>
        </button>
      </div>
    </sg-dialog>`,
  methods: {
    start({ name }) {
      this.command("lesson", { name });
      this.$emit("close");
    },
  },
});

export const SgLesson = component({
  props: ["lesson"],
  template: `
    <section class="sg-lesson" aria-label="Lesson">
      <div><h2>{{ lesson.question }}</h2><p>{{ lesson.watch }}</p></div>
      <button v-if="lesson.twist" class="sg-twist" @click="command('twist')">{{ lesson.twist }}</button>
      <button aria-label="Leave the lesson" @click="command('lesson', { name: null })"><sg-icon name="close"/></button>
    </section>`,
});

export const SgShare = component({
  components: { SgDialog },
  template: `
    <sg-dialog heading="Share this run" @close="$emit('close')">
      <h3>Link</h3>
      <p>It holds the settings as they are now and the seed, but no upload and no experiment by hand.</p>
      <div class="sg-link">
        <input readonly aria-label="Link" :value="link" @focus="$event.target.select()">
        <div class="sg-actions" v-if="clipboard"><button @click="copy">{{ copied ? "Copied" : "Copy" }}</button></div>
      </div>
      <h3>Download</h3>
      <div class="sg-actions">
        <button v-for="(label, kind) in downloads" :key="kind" @click="command('download', { kind })">
          <sg-icon name="download"/> {{ label }}
        </button>
      </div>
      <h3>Python that reruns it</h3>
      <pre>{{ page.script }}</pre>
    </sg-dialog>`,
  data: () => ({
    copied: false,
    downloads: { csv: "Data (CSV)", png: "Figure (PNG)", svg: "Figure (SVG)", py: "Python" },
  }),
  computed: {
    link() {
      return location.origin + location.pathname + this.page.address;
    },
    clipboard: () => navigator.clipboard,
  },
  mounted() {
    return this.command("script");
  },
  methods: {
    async copy() {
      await navigator.clipboard.writeText(this.link);
      this.copied = true;
    },
  },
});
