// The network on a canvas. `page.scene` is its geometry, and `page.picture` its colours now.

const MANY_LINKS = 3000; // beyond this, links are drawn once, in grey, and not in every frame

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
  watch: {
    "page.picture": "repaint",
    "page.round": "repaint",
    "page.scene": "repaint",
    highlight: "repaint",
    "page.scene.size"(size, before) {
      if (String(size) !== String(before)) this.zoomBy(0);
    },
  },
  methods: {
    /** Where each agent is on the canvas, and a picture of the links, kept until either changes. */
    project(width, height) {
      const { scene } = page;
      const key = String([width, height, this.zoom, this.pan]);
      if (this.shown && this.shown.key === key && this.shown.scene === scene) return this.shown;
      const fit = Math.min(width / (scene.size[0] + 3), height / (scene.size[1] + 3), 46);
      const scale = fit * this.zoom;
      const x = scene.x.map((value) => width / 2 + this.pan[0] + value * scale);
      const y = scene.y.map((value) => height / 2 + this.pan[1] + value * scale);
      const radius = scene.radius.map((value) => Math.max(value * scale, x.length > 1000 ? 1.8 : 4));
      this.backdrop ||= document.createElement("canvas");
      const pen = freshPen(this.backdrop, width, height);
      const alpha = Math.min(0.5, 7 / Math.sqrt(scene.links.length));
      pen.beginPath();
      for (const [a, b] of scene.links) {
        pen.moveTo(x[a], y[a]);
        pen.lineTo(x[b], y[b]);
      }
      Object.assign(pen, { strokeStyle: `rgba(110, 120, 140, ${alpha})`, lineWidth: 0.5 }).stroke();
      return (this.shown = { key, scene, scale, x, y, radius });
    },

    paint(pen, width, height) {
      const { scene, picture } = page;
      if (!picture || !picture.groups) return;
      const { x, y, radius, scale } = this.project(width, height);
      const groups = picture.groups.map((group) => ({ ...group, agents: [], links: [] }));
      picture.group_of.forEach((group, agent) => groups[group].agents.push(agent));
      for (const link of scene.links.length > MANY_LINKS ? [] : scene.links) {
        const group = picture.group_of[link[0]];
        if (group === picture.group_of[link[1]]) groups[group].links.push(link);
      }
      const dimmed = (group) => this.highlight !== null && group.key !== this.highlight;
      const territories = groups.filter((group) => group.lexicon && !dimmed(group));
      const fill = (agents, size, fillStyle) => {
        pen.fillStyle = fillStyle;
        for (const agent of agents) {
          pen.beginPath();
          pen.arc(x[agent], y[agent], size(agent), 0, 2 * Math.PI);
          pen.fill();
        }
      };

      for (const { agents, colour } of x.length > 1200 ? [] : territories) {
        if (agents.length > 1) fill(agents, (agent) => radius[agent] + 0.42 * scale, tint(colour, 0.2));
      }
      pen.drawImage(this.backdrop, 0, 0, width, height);
      for (const { links, colour } of territories) {
        pen.beginPath();
        for (const [a, b] of links) {
          pen.moveTo(x[a], y[a]);
          pen.lineTo(x[b], y[b]);
        }
        Object.assign(pen, { strokeStyle: colour, lineWidth: 0.5 }).stroke();
      }
      for (const group of groups) {
        fill(group.agents, (agent) => radius[agent], dimmed(group) ? tint(group.colour, 0.18) : group.colour);
      }
      this.paintLabels(pen, territories);
      if (picture.agent) this.paintChosen(pen, picture.agent);
      this.$refs.canvas.dataset.round = page.round;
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
      for (const other of neighbours) stroke(pen, [[x[index], y[index]], [x[other], y[other]]], `${INK}99`, 1);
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
