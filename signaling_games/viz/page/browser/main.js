// The page as a widget. Vue is the copy that Solara serves.

import { Connection, blankPage } from "./connection.js";
import { SgPage } from "./shell.js";

function render({ model, el }) {
  const Vue = globalThis["Vue"];
  const page = Vue.observable(blankPage());
  const connection = new Connection(page, (request, buffers) => model.send({ request }, undefined, buffers));
  const app = new Vue({ provide: { page, connection }, render: (make) => make(SgPage) });
  const onScreen = new AbortController();
  el.append(app.$mount().$el);
  model.on("msg:custom", ({ frame }, buffers) => connection.receive(frame, buffers));
  document.addEventListener("visibilitychange", () => connection.askIfSeen(), { signal: onScreen.signal });
  connection.command("open", { query: location.search });
  return () => {
    onScreen.abort();
    connection.stop();
    app.$destroy();
  };
}

export default { render };
