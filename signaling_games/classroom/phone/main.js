// The players' page.

import { Player } from "./player.js";
import { Screen } from "./screen.js";

function start() {
  const screen = new Screen({ join: (code) => player.join(code), choose: (choice) => player.choose(choice) });
  const player = new Player(screen);
  document.addEventListener("visibilitychange", () => document.hidden || player.refresh());
  addEventListener("online", () => player.refresh());
  player.arrive(new URLSearchParams(location.search).get("code"));
}

// eslint-disable-next-line no-restricted-syntax -- nothing imports this module: the page runs it
start();
