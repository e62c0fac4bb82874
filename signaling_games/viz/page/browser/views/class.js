// The Class view: a plan, then the open room, and then the reveal. The server says which.

import { component } from "../component.js";
import { SgControl } from "../controls.js";
import { SgReveal } from "./class_reveal.js";
import { SgRoom } from "./class_room.js";

const LOOK_MS = 500; // the room changes by itself, so the page keeps asking

const SgPlan = component({
  components: { SgControl },
  template: `
    <div class="sg-step">
      <main class="sg-main sg-plan">
        <section class="sg-card sg-intro">
          <sg-error at="page"/>
          <h2>The class plays</h2>
          <ol>
            <li><b>Open the room.</b> Students scan a code, on the same network as this computer. They need no app, account or name.</li>
            <li><b>They play.</b> In each round everyone sends a sign for a picture, and guesses another's picture. Agents fill the empty seats.</li>
            <li><b>Then they see</b> the dialects that they invented, and which learning rule they were like.</li>
          </ol>
          <p>To rehearse alone, open the room and press <i>Play here too</i>.</p>
          <template v-if="page.scene.earlier.length">
            <h3>Earlier classes</h3>
            <ul class="sg-earlier sg-actions">
              <li v-for="each in page.scene.earlier" :key="each.file">
                <span><b>{{ when(each.time) }}</b> {{ each.text || each.damage }}<template
                  v-if="each.lacks_rule">. To resume it, start your own app.py, which has its rule.</template></span>
                <button v-if="each.lacks_rule" title="It can't be resumed afterwards" @click="command('end_stored', { file: each.file })">End it</button>
                <button v-else-if="each.text" @click="command('recall', { file: each.file })">{{ each.open ? "Resume" : "Show" }}</button>
              </li>
            </ul>
          </template>
        </section>
        <section class="sg-card sg-class-settings" aria-label="Settings">
          <sg-control v-for="control in page.scene.controls" :key="control.name" :control="control"/>
        </section>
      </main>
      <footer class="sg-transport">
        <div class="sg-buttons">
          <button class="sg-next" @click="command('open_room')"><sg-icon name="door-open"/><span>Open the room</span></button>
        </div>
      </footer>
    </div>`,
  methods: {
    when(seconds) {
      return new Date(1000 * seconds).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    },
  },
});

export const SgClass = component({
  components: { SgPlan, SgReveal, SgRoom },
  template: `
    <div class="sg-class" :data-step="page.scene.step" @click.capture="dropSecondClick">
      <sg-plan v-if="page.scene.step === 'plan'"/>
      <sg-reveal v-else-if="page.scene.step === 'reveal'" :key="page.scene.file"/>
      <sg-room v-else/>
    </div>`,
  data: () => ({ timer: 0 }),
  mounted() {
    this.timer = setInterval(() => this.page.playing || this.connection.askIfSeen(), LOOK_MS);
  },
  beforeDestroy() {
    clearInterval(this.timer);
  },
  methods: {
    /** A double click is one press. Its second half would hit whatever the first has put there. */
    dropSecondClick(event) {
      if (event.detail < 2 || !event.target.closest("button, dialog")) return;
      event.stopPropagation();
      this.keys.clicked(event);
    },
  },
});
