// The page as a widget. Vue is the copy that Solara serves.

import { Connection, blankPage } from "./connection.js";
import { Keys } from "./keys.js";
import { SgPage } from "./shell.js";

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
  return () => {
    onScreen.abort();
    connection.stopTimers();
    connection.places.write();
    app.$destroy();
  };
}

export default { render };
