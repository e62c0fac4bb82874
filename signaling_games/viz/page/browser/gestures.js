// Zoom and pan by wheel, drag and pinch. The component supplies `clickAt` and `pointAt`.

const MAX_ZOOM = 20;

const zoomable = {
  data: () => ({ zoom: 1, pan: [0, 0], pointers: new Map() }),
  watch: { pan: "repaint" },
  methods: {
    /** Zoom about a point of the canvas, by default its middle. */
    zoomBy(factor, point = null) {
      const { clientWidth, clientHeight } = this.$refs.canvas;
      const fixed = point ? [point[0] - clientWidth / 2, point[1] - clientHeight / 2] : [0, 0];
      const zoom = Math.min(Math.max(this.zoom * factor, 1), MAX_ZOOM);
      const moved = this.pan.map((at, axis) => fixed[axis] + ((at - fixed[axis]) * zoom) / this.zoom);
      this.pan = zoom > 1 ? moved : [0, 0];
      this.zoom = zoom;
    },
    wheel(event) {
      this.zoomBy(Math.exp(-event.deltaY / 400), [event.offsetX, event.offsetY]);
    },
    press(event) {
      if (!this.pointers.size) this.travelled = 0;
      this.pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
      event.target.setPointerCapture(event.pointerId);
    },
    move(event) {
      const from = this.pointers.get(event.pointerId);
      if (!from) return this.pointAt(event);
      const to = [event.offsetX, event.offsetY];
      const other = [...this.pointers.values()].find((point) => point !== from);
      const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
      this.pointers.set(event.pointerId, to);
      this.travelled += distance(from, to);
      this.hover = null;
      if (other) this.zoomBy(distance(to, other) / (distance(from, other) || 1), other);
      else if (this.travelled > 5) this.pan = this.pan.map((at, axis) => at + to[axis] - from[axis]);
    },
    release(event) {
      if (this.pointers.delete(event.pointerId) && this.travelled <= 5) this.clickAt(event);
    },
  },
};
