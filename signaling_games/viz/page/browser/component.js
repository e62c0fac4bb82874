// What the page's Vue components share.

import { Painter } from "../../drawing/canvas.js";
import { brief, percent, whole } from "../../drawing/numbers.js";

/**
 * What every component has.
 * @typedef {object} Shared
 * @property {import("./connection.js").Connection} connection
 * @property {ReturnType<typeof import("./connection.js").blankPage>} page
 * @property {import("./connection.js").Connection["command"]} command
 * @property {import("./keys.js").Keys} keys
 * @property {any} $el
 * @property {Record<string, any>} $refs
 * @property {(event: string, ...values: any[]) => void} $emit
 * @property {(then: () => void) => void} $nextTick
 */

const connected = {
  inject: ["connection", "keys", "page"],
  methods: {
    command(name, values, buffer) {
      this.connection.command(name, values, buffer);
    },
    whole,
    percent,
    brief,
  },
};

const SgIcon = {
  props: ["name"],
  template: `<i :class="'mdi mdi-' + name" aria-hidden="true"></i>`,
};

const SgError = {
  inject: ["connection", "page"],
  props: ["at"],
  template: `
    <p v-if="page.error && page.error.at === at" class="sg-error" role="alert">{{ page.error.text }}<button
      v-if="page.error.remedy" data-hands-back @click="connection.command('remedy')">{{ page.error.remedy }}</button><button
      v-else-if="at === 'page'" @click="connection.command('dismiss')">Dismiss</button></p>`,
  updated() {
    this.$el.scrollIntoView?.({ block: "nearest" }); // it may have appeared below the fold
  },
};

/**
 * A Vue component that can read `page` and send a `command`. The types tell the checker what its
 * `this` has.
 * @template Data, Computed, Methods
 * @template {string} [Prop=never]
 * @param {{ props?: Prop[], data?: (this: Shared & Record<Prop, any>) => Data, computed?: Computed,
 *   methods?: Methods, watch?: object, [option: string]: any }
 *   & ThisType<Shared & Record<Prop | keyof Computed, any> & Data & Methods>} options
 * @returns {object}
 */
export function component(options) {
  return {
    ...options,
    components: { SgIcon, SgError, ...options.components },
    mixins: [connected, ...(options.mixins ?? [])],
  };
}

/** For a component with a canvas: `repaint` calls its `paint(pen, width, height)` once a frame. */
export const painted = {
  mounted() {
    this.painter = new Painter(this.$refs.canvas, this.paint);
  },
  beforeDestroy() {
    this.painter.destroy();
  },
  methods: {
    repaint() {
      this.painter.repaint();
    },
  },
};

/** A component that holds one of the classes in drawing/, and hands it its `data`. */
export function hosting(Drawing, tag = "div") {
  return {
    props: ["data"],
    render: (make) => make(tag),
    mounted() {
      this.drawing = new Drawing(this.$el, (name, details) => this.$emit(name, details));
      this.$watch("data", (data) => this.drawing.update(data), { immediate: true });
    },
    beforeDestroy() {
      this.drawing.destroy();
    },
  };
}
