// The page as a widget. Vue is the copy that Solara serves.

import { whole } from "../../drawing/numbers.js";
import { Connection, blankPage } from "./connection.js";
import { Keys } from "./keys.js";
import { FIRST_PARTS, SgPage } from "./shell.js";

const FONTS = ["500 1em Roboto", "700 1em Roboto", "1em 'Material Design Icons'"];

/** While the server builds the first model, do what its picture would otherwise wait for. */
function warmUp(Vue) {
  for (const font of FONTS) document.fonts.load(font);
  whole(0); // the first number loads the locale
  const compile = ({ template, components = {} }) => {
    if (template) Vue.compile(template); // which Vue remembers
    Object.values(components).forEach(compile);
  };
  FIRST_PARTS.forEach(compile);
}

function render({ model, el }) {
  const Vue = globalThis["Vue"];
  const page = Vue.observable(blankPage());
  const connection = new Connection(page, (request, buffers) => model.send({ request }, undefined, buffers));
  const keys = new Keys(() => page.view && connection.command(page.playing ? "pause" : "play"));
  const app = new Vue({ provide: { page, connection, keys }, render: (make) => make(SgPage) });
  const onScreen = new AbortController();
  const { signal } = onScreen;
  model.on("msg:custom", ({ frame }, buffers) => signal.aborted || connection.receive(frame, buffers));
  document.addEventListener("visibilitychange", () => connection.askIfSeen(), { signal });
  addEventListener("popstate", () => connection.open(), { signal });
  addEventListener("beforeunload", () => connection.places.write(), { signal });
  keys.listen(signal);
  connection.open();
  el.append(app.$mount().$el);
  warmUp(Vue);
  return () => {
    onScreen.abort();
    connection.stopTimers();
    connection.places.write();
    app.$destroy();
  };
}

export default { render };
