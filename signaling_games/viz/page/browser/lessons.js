// The list of lessons, and the card of the one that is open.

import { component } from "./component.js";
import { SgDialog } from "./dialog.js";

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
      this.$emit("start");
      this.$emit("close");
    },
  },
});

export const SgLesson = component({
  props: ["lesson"],
  template: `
    <section class="sg-lesson" aria-label="Lesson">
      <div>
        <h2>{{ lesson.question }}</h2>
        <p aria-live="polite">{{ answered ? lesson.answer : lesson.setup }}
          <button class="sg-reveal" data-hands-back @click="answered = !answered">{{ answered ? "Hide the answer" : "Show the answer" }}</button>
        </p>
        <small v-if="lesson.departures.length">You have changed {{ lesson.departures.join(", ") }}, so this text may not hold.</small>
      </div>
      <button v-if="lesson.button" class="sg-twist" data-hands-back @click="command('variant')">{{ lesson.button }}</button>
      <button aria-label="Leave the lesson" data-hands-back @click="command('lesson', { name: null })"><sg-icon name="close"/></button>
    </section>`,
  data: () => ({ answered: false }),
});
