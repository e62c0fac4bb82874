// What a player sees. Everything goes into the page as text or as one of our own images.

import { picture, sign } from "./symbols.js";

const SETTLE_MS = 350; // a second tap on the last turn must not choose in the next
const PARTNERS = {
  pairs: "You have the same partner throughout.",
  ring: "You play with two neighbours in a ring, who may sit anywhere in the room.",
  lattice: "You play with four neighbours on a grid, who may sit anywhere in the room.",
  everyone: "In each round you play with others, drawn from the whole class.",
};
const TURNS = {
  send: { given: "You see", cue: picture, question: "Which sign do you send?", option: sign },
  receive: { given: "You get the sign", cue: sign, question: "What did they see?", option: picture },
};
const NEWS = {
  lobby: ["You are in", "Wait for the lecturer to start."],
  late: ["You are in", "You take over from an agent in the next round."],
  no_seat: ["Every seat is taken", "You get the next one that comes free."],
  paused: ["Paused", "Wait for the lecturer."],
  over: ["That was the last round", "Look for your number on the map."],
  closed: ["The room is closed", "The class ended before you had played a round."],
  silent: ["The class may be over", "If so, look for your number on the map. If not, check your Wi-Fi: you keep your seat."],
  removed: ["You have left the class", "The lecturer has removed this player."],
};

/** @returns {any} */
function part(id) {
  return document.getElementById(id);
}

function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function showOnly(...ids) {
  for (const id of ["offline", "door", "news", "turn", "rules", "past"]) part(id).hidden = !ids.includes(id);
}

function showNews(news) {
  const [headline, details] = news;
  // A screen reader would read the same words again.
  if (part("headline").textContent !== headline) part("headline").textContent = headline;
  if (part("details").textContent !== details) part("details").textContent = details;
}

function succeeded([state, , act]) {
  return state === act;
}

function playCell(play) {
  const [state, message, act, own] = play;
  const images = [picture(state), sign(message), picture(act)].map((image) => make("img", image));
  const className = `${succeeded(play) ? "won" : ""} ${own ? "" : "agent"}`;
  return make("td", { className, title: own ? "" : "An agent chose for you" }, ...images, succeeded(play) ? "✓" : "✗");
}

function showHistory(rounds) {
  const plays = rounds.flatMap(({ sent, received }) => [sent, received]);
  const rows = rounds.map(({ round, sent, received }) => make("tr", {}, make("th", {}, round), playCell(sent), playCell(received)));
  part("history").replaceChildren(...rows.reverse());
  part("score").textContent = `${plays.filter(succeeded).length} of your ${plays.length} plays succeeded`;
  part("footnote").hidden = plays.every(([, , , own]) => own);
}

export class Screen {
  /** @param {{ join: (code: string) => void, choose: (choice: number) => void }} actions */
  constructor(actions) {
    this.actions = actions;
    this.turn = null;
    this.shownAt = 0;
    this.sand = null;
    part("door").addEventListener("submit", (event) => {
      event.preventDefault();
      actions.join(part("code").value);
    });
    part("again").addEventListener("click", () => this.askForCode());
    addEventListener("keydown", ({ key, repeat, ctrlKey, metaKey, altKey }) => {
      if (part("turn").hidden || repeat || ctrlKey || metaKey || altKey) return;
      part("options").children[Number(key) - 1]?.click();
    });
  }

  askForCode(refusal = "", code = "") {
    showOnly("door");
    part("player").textContent = "Signaling games";
    part("round").textContent = "";
    part("refusal").textContent = refusal;
    part("code").value = code;
    part("code").select();
  }

  showOffline() {
    part("offline").hidden = false;
  }

  /** The room has been silent for so long that the turn on screen is likely past. */
  showSilence(view) {
    showOnly("offline", "news", view.history.length ? "past" : "");
    part("round").textContent = "";
    part("again").hidden = true;
    showNews(NEWS.silent);
  }

  show(view, chosen) {
    const { phase, history = [] } = view;
    const hasNotPlayed = phase === "over" && !history.length;
    const news = NEWS[hasNotPlayed ? "closed" : phase] ?? (view.paused ? NEWS.paused : null);
    const isFinished = phase === "over" || phase === "removed";
    showOnly(news ? "news" : "turn", history.length ? "past" : isFinished ? "" : "rules");
    part("player").textContent = `Player ${view.player}`;
    part("round").textContent = view.round ? `Round ${view.round} of ${view.rounds}` : "";
    part("partners").textContent = `${PARTNERS[view.network]} Some players may be computer agents.`;
    part("again").hidden = !isFinished;
    showHistory(history);
    if (news) showNews(news);
    else this.showTurn(view, chosen);
  }

  showTurn(view, chosen) {
    if (view.turn !== this.turn) this.showNewTurn(view);
    const keyframes = [view.seconds_left / view.seconds, 0].map((share) => ({ transform: `scaleX(${share})` }));
    this.sand?.cancel();
    this.sand = part("sand").animate(keyframes, { duration: 1000 * view.seconds_left, fill: "forwards" });
    if (chosen !== null) this.showChoice(chosen);
    else this.showChoice(null, view.away ? "An agent is standing in. Choose, to take over." : "");
  }

  showNewTurn(view) {
    const { given, cue, question, option } = TURNS[view.phase];
    const buttons = view.options.map((value, place) => {
      const onclick = () => performance.now() > this.shownAt + SETTLE_MS && this.actions.choose(value);
      const key = make("kbd", { ariaHidden: "true" }, place + 1);
      return make("button", { value, onclick }, make("img", option(value)), key);
    });
    Object.assign(this, { turn: view.turn, shownAt: performance.now() });
    Object.assign(part("cue"), cue(view.cue));
    part("turn").className = `card ${view.phase}`;
    part("given").textContent = given;
    part("question").textContent = question;
    part("options").dataset.count = buttons.length;
    part("options").replaceChildren(...buttons);
    part("prompt").focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  showChoice(choice, hint = "Waiting for the others…") {
    for (const button of part("options").children) {
      button.disabled = choice !== null;
      button.setAttribute("aria-pressed", String(Number(button.value) === choice));
    }
    part("hint").textContent = hint;
  }
}
