// The network on a canvas. `page.scene` is its geometry, and `page.picture` its colours now.

const MANY_LINKS = 3000; // beyond this, links are drawn once, in grey, and territories not at all

component("sg-network", {
  mixins: [painted, zoomable],
  props: ["highlight"], // a group of the legend, or null
  template: `
    <div class="sg-fill sg-network">
      <canvas ref="canvas" role="img" aria-label="The network of agents" :class="{ 'sg-zoomed': zoom > 1 }"
        @wheel.prevent="wheel" @pointerdown="press" @pointermove="move" @pointerup="release"
        @pointercancel="pointers.clear()" @pointerleave="hover = null"></canvas>
      <span v-if="hover" class="sg-tip" :style="hover.style">{{ hover.name }}</span>
      <div class="sg-zoom">
        <button aria-label="Zoom in" @click="zoomBy(1.5)"><sg-icon name="plus"/></button>
        <button aria-label="Zoom out" @click="zoomBy(1 / 1.5)"><sg-icon name="minus"/></button>
        <button aria-label="Show all" @click="zoomBy(0)"><sg-icon name="arrow-expand-all"/></button>
      </div>
    </div>`,
  data: () => ({ hover: null }),
  created() {
    this.linkLayer = document.createElement("canvas");
    this.groundLayer = document.createElement("canvas");
    this.ground = []; // what the ground layer was painted from
  },
  watch: {
    "page.calmPicture": "repaint",
    "page.picture": "repaint",
    "page.round": "repaint",
    "page.scene": "repaint",
    highlight: "repaint",
    "page.scene.size"(size, before) {
      if (String(size) !== String(before)) this.zoomBy(0);
    },
  },
  methods: {
    /** Where each agent is on the canvas, and a layer of all links, kept until either changes. */
    project(width, height) {
      const { scene } = page;
      const key = String([width, height, this.zoom, this.pan]);
      if (this.shown && this.shown.key === key && this.shown.scene === scene) return;
      const fit = Math.min(width / (scene.size[0] + 3), height / (scene.size[1] + 3), 46);
      const scale = fit * this.zoom;
      const x = scene.x.map((value) => width / 2 + this.pan[0] + value * scale);
      const y = scene.y.map((value) => height / 2 + this.pan[1] + value * scale);
      const radius = scene.radius.map((value) => Math.max(value * scale, x.length > 1000 ? 1.8 : 3.5));
      this.shown = { key, scene, scale, x, y, radius };
      const grey = `rgba(110, 120, 140, ${Math.min(0.5, 7 / Math.sqrt(scene.links.length))})`;
      this.paintLinks(freshPen(this.linkLayer, width, height), scene.links, grey);
    },

    paint(pen, width, height) {
      const { picture, calmPicture } = page;
      if (!picture.groups) return;
      this.project(width, height);
      const ground = [this.shown, calmPicture, this.highlight];
      if (ground.some((part, index) => part !== this.ground[index])) {
        this.ground = ground;
        this.paintGround(freshPen(this.groundLayer, width, height), width, height);
      }
      pen.drawImage(this.groundLayer, 0, 0, width, height);
      const colours = picture.groups.map((group) => (this.dimmed(group) ? tint(group.colour, 0.18) : group.colour));
      this.paintDots(pen, picture, colours, 0);
      this.paintLabels(pen, calmPicture.groups.filter((group) => group.lexicon && !this.dimmed(group)));
      if (picture.agent) this.paintChosen(pen, picture.agent);
      this.$refs.canvas.dataset.round = page.round;
    },

    dimmed(group) {
      return this.highlight !== null && group.key !== this.highlight;
    },

    /** What lies under the dots: each region's territory, and the links. */
    paintGround(pen, width, height) {
      const { groups, group_of } = page.calmPicture;
      const { links } = page.scene;
      const isTerritory = (group) => links.length <= MANY_LINKS && group.lexicon && group.size > 1 && !this.dimmed(group);
      const tints = groups.map((group) => isTerritory(group) && tint(group.colour, 0.2));
      this.paintDots(pen, page.calmPicture, tints, 0.42 * this.shown.scale);
      pen.drawImage(this.linkLayer, 0, 0, width, height);
      groups.forEach((group, place) => {
        if (!isTerritory(group)) return;
        this.paintLinks(pen, links.filter(([a, b]) => group_of[a] === place && group_of[b] === place), group.colour);
      });
    },

    paintDots(pen, { group_of }, colours, margin) {
      const { x, y, radius } = this.shown;
      const members = colours.map(() => []);
      group_of.forEach((group, agent) => members[group].push(agent));
      colours.forEach((colour, group) => {
        if (!colour) return;
        pen.fillStyle = colour;
        for (const agent of members[group]) {
          pen.beginPath();
          pen.arc(x[agent], y[agent], radius[agent] + margin, 0, 2 * Math.PI);
          pen.fill();
        }
      });
    },

    paintLinks(pen, links, strokeStyle) {
      const { x, y } = this.shown;
      pen.beginPath();
      for (const [a, b] of links) {
        pen.moveTo(x[a], y[a]);
        pen.lineTo(x[b], y[b]);
      }
      Object.assign(pen, { strokeStyle, lineWidth: 0.5 }).stroke();
    },

    /** Each large group's lexicon at its hub, so that colour is not the only cue. */
    paintLabels(pen, groups) {
      const { x, y, radius } = this.shown;
      const taken = [];
      for (const { hub, tag, size, colour } of groups.slice(0, 12 * this.zoom)) {
        if (size < 5 && this.highlight === null) break;
        pen.font = `700 14px ${FONT}`;
        const half = pen.measureText(tag).width / 2 + 6;
        const [across, down] = [x[hub], Math.max(y[hub] - radius[hub] - 11, 12)];
        if (taken.some(([a, d]) => Math.abs(a - across) < 2 * half && Math.abs(d - down) < 22)) continue;
        taken.push([across, down]);
        pen.beginPath();
        pen.roundRect(across - half, down - 10, 2 * half, 20, 6);
        Object.assign(pen, { fillStyle: "#ffffffee", strokeStyle: colour, lineWidth: 2 }).fill();
        pen.stroke();
        write(pen, tag, across, down + 1, "center", INK, "700 14px");
      }
    },

    paintChosen(pen, { index, neighbours }) {
      const { x, y, radius } = this.shown;
      this.paintLinks(pen, neighbours.map((other) => [index, other]), INK);
      pen.beginPath();
      disc(pen, x[index], y[index], radius[index] + 3);
      Object.assign(pen, { strokeStyle: "#ffffff", lineWidth: 6 }).stroke();
      Object.assign(pen, { strokeStyle: INK, lineWidth: 3 }).stroke();
    },

    agentAt({ offsetX, offsetY }) {
      if (!this.shown) return null;
      const { x, y, radius } = this.shown;
      const gaps = x.map((_, agent) => Math.hypot(x[agent] - offsetX, y[agent] - offsetY) - radius[agent]);
      const nearest = Math.min(...gaps);
      return nearest < 10 ? gaps.indexOf(nearest) : null;
    },

    pointAt(event) {
      const agent = this.agentAt(event);
      const style = { left: `${event.offsetX}px`, top: `${event.offsetY}px` };
      this.hover = agent === null ? null : { name: page.scene.names[agent], style };
    },

    clickAt(event) {
      const agent = this.agentAt(event);
      if (event.shiftKey && page.picture.agent && agent !== null) {
        command("experiment", { kind: "toggle_link", value: agent });
      } else command("choose", { agent });
    },
  },
});
