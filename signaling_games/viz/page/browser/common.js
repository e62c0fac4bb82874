// What the components share.

const INK = "#1c2536";
const MUTED = "#5d6675";
const FONT = "Roboto, sans-serif";

const whole = new Intl.NumberFormat("en-US").format;
const percent = (share) => `${Math.round(100 * share)}%`;
const brief = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 }).format;

/** Register a component whose template can read `page` and send a `command`. */
function component(name, options) {
  const shared = { computed: { page: () => page }, methods: { command, whole, percent, brief, inkOn } };
  Vue.component(name, { ...options, mixins: [shared, ...(options.mixins || [])] });
}

function channels(colour) {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}

/** The colour of text that can be read on this background. */
function inkOn(colour) {
  const [red, green, blue] = channels(colour);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 150 ? INK : "#ffffff";
}

function tint(colour, strength) {
  return `rgb(${channels(colour).map((value) => Math.round(255 - (255 - value) * strength))})`;
}

/** For a component with a canvas: `repaint` calls its `paint(pen, width, height)` once a frame. */
const painted = {
  mounted() {
    this.observer = new ResizeObserver(this.repaint);
    this.observer.observe(this.$refs.canvas);
    document.fonts.ready.then(this.repaint);
  },
  beforeDestroy() {
    this.observer.disconnect();
    cancelAnimationFrame(this.request);
  },
  methods: {
    repaint() {
      this.request ||= requestAnimationFrame(() => {
        this.request = 0;
        const canvas = this.$refs.canvas;
        if (!canvas || !canvas.clientWidth || !canvas.clientHeight) return;
        const { clientWidth: width, clientHeight: height } = canvas;
        this.paint(freshPen(canvas, width, height), width, height);
      });
    },
  },
};

/** A blank canvas of this size, sharp on a dense screen. */
function freshPen(canvas, width, height) {
  const density = Math.min(devicePixelRatio, 2);
  const [across, down] = [width, height].map((length) => Math.round(length * density));
  if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
  const pen = canvas.getContext("2d");
  pen.setTransform(density, 0, 0, density, 0, 0);
  pen.clearRect(0, 0, width, height);
  pen.lineJoin = "round";
  return pen;
}

function stroke(pen, points, colour, width, dashes = []) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.setLineDash(dashes);
  Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
}

function disc(pen, x, y, radius) {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function write(pen, text, x, y, textAlign = "center", fillStyle = MUTED, font = "13px") {
  Object.assign(pen, { textAlign, fillStyle, textBaseline: "middle", font: `${font} ${FONT}` });
  pen.fillText(text, x, y);
}

component("sg-icon", {
  props: ["name"],
  template: `<i :class="'mdi mdi-' + name" aria-hidden="true"></i>`,
});

component("sg-error", {
  props: ["at"],
  template: `<p v-if="page.error && page.error.at === at" class="sg-error" role="alert">{{ page.error.text }}</p>`,
  updated() {
    this.$el.scrollIntoView?.({ block: "nearest" }); // it may have appeared below the fold
  },
});
