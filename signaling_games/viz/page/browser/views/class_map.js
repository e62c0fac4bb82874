// The replay of a class's map, with each seat in the colour of its convention.

import { picture, sign } from "../../../../classroom/phone/symbols.js";
import { INK, inkOn, tint } from "../../../drawing/colours.js";
import { component } from "../component.js";

const UNIT = 100; // of the drawing, between two neighbours
const UNDECIDED = "#dfe2e8";
const REPLAY_MS = 9000;
const SLOWEST_MS = 600; // for a round
const LISTED = 8;

export const SgClassMap = component({
  props: ["map"],
  template: `
    <div class="sg-class-map" :data-round="round">
      <div class="sg-replay">
        <div class="sg-fill">
          <svg :viewBox="viewBox" role="img" :aria-label="'The class after round ' + round + ': ' + summary">
            <line v-for="({ ends, colour }, index) in links" :key="index" v-bind="ends"
              :stroke="colour || '#c3c8d1'" :stroke-width="colour ? 96 : 4" stroke-linecap="round"/>
            <g v-for="(seat, index) in seats" :key="'seat' + index" :transform="'translate(' + seat.place + ')'">
              <rect x="-34" y="-34" width="68" height="68" :rx="seat.player ? 34 : 8" :fill="seat.fill" :stroke="seat.rim" stroke-width="7"/>
              <text :fill="seat.ink" :font-size="seat.player > 99 ? 30 : 38">{{ seat.player }}</text>
            </g>
          </svg>
        </div>
        <div class="sg-scrubber sg-actions">
          <button @click="timer ? halt() : replay()"><sg-icon :name="timer ? 'pause' : 'replay'"/> {{ timer ? "Stop" : "Replay" }}</button>
          <input type="range" aria-label="Round" min="1" :max="map.frames.length" :value="round" @input="halt(); round = $event.target.valueAsNumber">
          <span>Round <b>{{ round }}</b></span>
        </div>
      </div>
      <div class="sg-lexicons">
        <h2>{{ summary }}</h2>
        <ul>
          <li v-for="{ place, messages, colour, count } in spoken.slice(0, listed)" :key="place">
            <i :style="{ background: colour }"></i><b>×{{ count }}</b>
            <div><span v-for="(message, state) in messages" :key="state"><img v-bind="picture(state)"><img v-bind="sign(message)"></span></div>
          </li>
          <li v-if="spoken.length > listed">and {{ spoken.length - listed }} more</li>
        </ul>
        <p><b>Full colour:</b> sends these signs, and reads them so.<br><b>Rim only:</b> sends them, but hasn't read them so.<br>
          <b>Grey:</b> {{ map.partial ? "lacks a sign for a picture, or leaves one unused. With so few signs, pictures must share them." : "no sign of its own for each picture." }}<br>
          Squares are agents. A region is neighbours in one full colour.<template
          v-if="map.wraps"> The grid's opposite edges are neighbours too.</template></p>
      </div>
    </div>`,
  data: () => ({ round: 1, timer: 0, listed: LISTED }),
  computed: {
    frame() {
      return this.map.frames[this.round - 1];
    },
    places() {
      return this.map.places.map((place) => place.map((length) => Math.round(UNIT * length)));
    },
    viewBox() {
      const [[left, width], [top, height]] = [0, 1].map((axis) => {
        const lengths = this.places.map((place) => place[axis]);
        const [low, high] = [Math.min(...lengths), Math.max(...lengths)];
        const size = Math.max(high - low + 1.1 * UNIT, 4 * UNIT); // a few seats are not drawn huge
        return [(low + high - size) / 2, size];
      });
      return [left, top, width, height].join(" ");
    },
    seats() {
      return this.frame.speaks.map((lexicon, seat) => {
        const [place, player] = [this.places[seat], this.frame.players[seat]];
        const rim = this.map.lexicons[lexicon]?.[1] ?? UNDECIDED;
        const isFull = lexicon < 0 || this.frame.regions[seat] >= 0;
        return { place, player, rim, fill: isFull ? rim : "#ffffff", ink: isFull ? inkOn(rim) : INK };
      });
    },
    /** A link within a region is drawn as wide as its seats, which makes the region one shape. */
    links() {
      const { regions } = this.frame;
      return this.map.links.map(([one, other]) => {
        const [[x1, y1], [x2, y2]] = [this.places[one], this.places[other]];
        const isInside = regions[one] >= 0 && regions[one] === regions[other];
        return { ends: { x1, y1, x2, y2 }, colour: isInside && tint(this.seats[one].rim, 0.3) };
      });
    },
    spoken() {
      const present = [...new Set(this.frame.speaks)].filter((place) => place >= 0);
      const entries = present.map((place) => {
        const [messages, colour] = this.map.lexicons[place];
        return { place, messages, colour, count: this.frame.speaks.filter((each) => each === place).length };
      });
      return entries.sort((one, other) => other.count - one.count || one.place - other.place);
    },
    summary() {
      const [lexicons, regions] = [this.spoken.length, Math.max(...this.frame.regions) + 1];
      if (!lexicons) return "No lexicon yet";
      return `${lexicons} ${lexicons === 1 ? "lexicon" : "lexicons"}, ${regions} ${regions === 1 ? "region" : "regions"}`;
    },
  },
  mounted() {
    this.replay();
  },
  beforeDestroy() {
    this.halt();
  },
  methods: {
    picture,
    sign,
    replay() {
      const last = this.map.frames.length;
      if (this.round === last) this.round = 1;
      this.timer = setInterval(() => {
        this.round = Math.min(this.round + 1, last);
        if (this.round === last) this.halt();
      }, Math.min(REPLAY_MS / last, SLOWEST_MS));
    },
    halt() {
      clearInterval(this.timer);
      this.timer = 0;
    },
  },
});
