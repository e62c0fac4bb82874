// The open room on the projector: the way in, who is there, and how far the round has got.

import { component } from "../component.js";
import { SgControl } from "../controls.js";
import { SgDialog } from "../dialog.js";

const HELP_AFTER_MS = 45000; // without a sign of any phone
const STATUS = {
  here: "connected",
  chosen: "has chosen",
  away: "away",
  offline: "not connected",
  waiting: "waits for a seat",
};

function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

const SgDoor = component({
  props: ["door"],
  template: `
    <section class="sg-card sg-door" :class="{ 'sg-locked': door.locked }" aria-label="The way in">
      <div class="sg-qr"><img :src="door.qr" alt="A QR code that joins the room"></div>
      <p class="sg-address">{{ door.address }}:{{ door.port }}</p>
      <p v-if="door.locked">The room is locked</p>
      <p v-else>code <b class="sg-code">{{ door.code }}</b></p>
    </section>`,
});

const SgHelp = component({
  props: ["door", "overdue"],
  template: `
    <details class="sg-help" :open="overdue">
      <summary>{{ overdue ? "No phone has reached this computer yet" : "Phones can't connect?" }}</summary>
      <ul>
        <li v-if="door.reached">At least one other device has got through, so look at the phone first.</li>
        <li>The phone must be on this computer's Wi-Fi, with no VPN, and the address starts with <b>http://</b>, not https.</li>
        <li>This computer's firewall must let Python accept connections on port {{ door.port }}. Switch off its VPN too.</li>
        <li>Many campus and guest networks keep devices apart. Then put everyone on a hotspot or a router of your own. It needs no internet.</li>
        <li v-if="door.addresses.length > 1">
          <label>This computer has several addresses. Show
            <select :value="door.address" @change="command('address', { address: $event.target.value })">
              <option v-for="address in door.addresses" :key="address">{{ address }}</option>
            </select>
          </label>
        </li>
      </ul>
    </details>`,
});

const SgProgress = component({
  props: ["room"],
  template: `
    <div class="sg-progress" :class="'sg-' + room.half" :data-round="room.round" :data-half="room.half">
      <h2>Round {{ room.round }} <small>of {{ room.rounds }}</small></h2>
      <p class="sg-half">{{ room.half === "send" ? "Send a sign" : "Guess the picture" }}</p>
      <div class="sg-meter"><i :style="{ width: percent(room.chosen / (room.seated || 1)) }"></i></div>
      <p class="sg-counts">
        <span v-if="room.seated"><b>{{ room.chosen }}</b> of {{ room.seated }} have chosen</span>
        <span v-else>Only agents are playing</span>
        <b v-if="room.paused">Paused</b>
        <span v-else-if="room.seated"><b>{{ room.seconds_left }}</b> s</span>
      </p>
    </div>`,
});

export const SgRoom = component({
  components: { SgControl, SgDialog, SgDoor, SgHelp, SgProgress },
  template: `
    <div class="sg-step">
      <main class="sg-main" :class="started ? 'sg-playing' : 'sg-lobby'">
        <sg-door v-if="!started" :door="door"/>
        <section class="sg-card sg-room">
          <sg-error at="page"/>
          <p v-for="text in warnings" :key="text" class="sg-warning" role="status">{{ text }}</p>
          <sg-progress v-if="started" :room="room"/>
          <h2 v-else>{{ room.players.length ? counted(room.players.length, "player") : "Scan to join" }}</h2>
          <p class="sg-seats">{{ seats }}</p>
          <div class="sg-chips" :style="{ '--chip': chipSize }">
            <button v-for="[number, status] in room.players" :key="number" :class="'sg-' + status"
              :aria-label="describe(number, status)" :title="describe(number, status)" @click="askToRemove([number])">{{ number }}</button>
          </div>
          <p v-if="gone.length" class="sg-gone sg-actions">
            <span>Grey: away or not connected. Their seats are kept.</span>
            <button @click="askToRemove(gone)">Remove {{ gone.length > 1 ? "these " + gone.length : "this one" }}</button>
          </p>
          <sg-help :door="door" :overdue="waited && !door.reached && !room.players.length"/>
        </section>
        <div class="sg-side">
          <sg-door v-if="started" :door="door"/>
          <section class="sg-card sg-class-settings" aria-label="Settings">
            <sg-control v-for="control in page.scene.controls" :key="control.name" :control="control"/>
          </section>
        </div>
      </main>
      <footer class="sg-transport">
        <div class="sg-buttons">
          <button v-if="!started" key="start" class="sg-next" data-hands-back @click="start"><sg-icon name="play"/><span>Start</span></button>
          <button v-else-if="room.paused" key="resume" class="sg-next" title="Space" data-hands-back @click="command('play')"><sg-icon name="play"/><span>Resume</span></button>
          <button v-else key="pause" title="Space" data-hands-back @click="command('pause')"><sg-icon name="pause"/><span>Pause</span></button>
          <button v-if="started" title="Agents choose for those who have not" @click="command('advance', { turn: room.turn })"><sg-icon name="step-forward"/><span>Advance</span></button>
          <button title="While it is locked, nobody new can join" @click="command('door', { locked: !door.locked })"><sg-icon :name="door.locked ? 'lock-open' : 'lock'"/><span>{{ door.locked ? "Unlock" : "Lock" }}</span></button>
          <button title="Each press opens a window with one more player" @click="playHere"><sg-icon name="cellphone"/><span>Play here too</span></button>
          <button class="sg-last" @click="askToEnd"><sg-icon name="stop"/><span>{{ started ? "End" : "Close the room" }}</span></button>
        </div>
      </footer>
      <sg-dialog v-if="question" :heading="question.heading" @close="question = null">
        <p>{{ question.text }}</p>
        <div class="sg-actions sg-decide">
          <button class="sg-accept" @click="confirm">{{ question.answer }}</button>
          <button @click="question = null">Cancel</button>
        </div>
      </sg-dialog>
    </div>`,
  data: () => ({ question: null, waited: false, timer: 0 }),
  computed: {
    room() {
      return this.page.picture;
    },
    door() {
      return this.page.scene.door;
    },
    started() {
      return this.page.scene.step === "play";
    },
    warnings() {
      return [this.room.notice, this.door.trouble].filter(Boolean);
    },
    gone() {
      return this.room.players.filter(([, status]) => status === "away" || status === "offline").map(([number]) => number);
    },
    seats() {
      const waiting = this.room.players.filter(([, status]) => status === "waiting").length;
      const agents = `${counted(this.room.agents, "seat")} ${this.started ? "played" : "will be played"} by agents`;
      return waiting ? `${agents}; ${counted(waiting, "latecomer")} waiting for a seat` : agents;
    },
    chipSize() {
      const count = this.room.players.length;
      return count > 100 ? 1.6 : count > 40 ? 2.1 : 3;
    },
  },
  mounted() {
    this.timer = setTimeout(() => (this.waited = true), HELP_AFTER_MS);
  },
  beforeDestroy() {
    clearTimeout(this.timer);
  },
  methods: {
    counted,
    describe(number, status) {
      return `Player ${number}, ${STATUS[status]}`;
    },
    playHere() {
      window.open(this.door.own_link, "_blank", "popup,noopener,width=390,height=700");
    },
    start() {
      const text = `Agents will play in all ${this.room.agents} seats, and finish in seconds. Spare seats sets their number.`;
      if (this.room.players.length) this.command("start");
      else this.question = { heading: "Start without players?", text, answer: "Start with agents", command: "start" };
    },
    askToRemove(players) {
      const heading = `Remove ${players.length > 1 ? counted(players.length, "player") : `player ${players[0]}`}?`;
      const text = "An agent or a latecomer gets the seat. They can join again as new players, unless you lock the room.";
      this.question = { heading, text, answer: "Remove", command: "remove", values: { players } };
    },
    askToEnd() {
      const played = (this.room.round ?? 1) - 1;
      const text = played ? `It can't be resumed. The reveal shows it up to round ${played}.` : "No round has been played. The players will need a new code.";
      if (!this.started && !this.room.players.length) this.command("end");
      else this.question = { heading: "End the class?", text, answer: "End the class", command: "end" };
    },
    confirm() {
      this.command(this.question.command, this.question.values);
      this.question = null;
    },
  },
});
