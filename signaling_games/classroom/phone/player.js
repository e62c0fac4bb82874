// The conversation with the room. One request always waits for news, and any can be repeated.

import { keptToken, newToken } from "./token.js";

const PATIENCE_MS = 12000; // the room answers within 8 s, also when it has no news
const RETRY_MS = 1000;
const CODE_LENGTH = 12; // at most
const SILENCE_MS = 5000; // without an answer. Then the class may be over
const UNKNOWN = 401;
const WRONG_CODE = 403;

function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export class Player {
  /** @param {import("./screen.js").Screen} screen */
  constructor(screen) {
    this.screen = screen;
    this.token = keptToken() || newToken();
    this.view = null;
    this.made = null; // { turn, choice }, which a view that was on its way doesn't have yet
    this.waiting = null; // aborts the request that waits for news
    this.following = false;
  }

  /** The room's answer, with the status 0 if there was none. */
  async ask(path, body = null, request = new AbortController()) {
    const timer = setTimeout(() => request.abort(), body ? PATIENCE_MS / 3 : PATIENCE_MS);
    try {
      const response = await fetch(path, {
        method: body ? "POST" : "GET",
        headers: { authorization: `Bearer ${this.token}` },
        body: body && JSON.stringify(body),
        signal: request.signal,
      });
      return { status: response.status, content: await response.json() };
    } catch {
      return { status: 0, content: { error: "The room doesn't answer. Are you on the lecturer's network?" } };
    } finally {
      clearTimeout(timer);
    }
  }

  /** Come in by the code in the address, if there is one. A player who is known keeps the seat. */
  async arrive(code) {
    let answer = null;
    while (code && !(answer = await this.ask("join", { code: code.slice(0, CODE_LENGTH) })).status) {
      this.screen.showOffline();
      await pause(RETRY_MS);
    }
    // The address may have the code of an earlier class. Any other is worth another try.
    const isWorthKeeping = answer?.content.error && answer.status !== WRONG_CODE;
    await this.follow(answer?.content.error, isWorthKeeping ? code.slice(0, CODE_LENGTH) : "");
  }

  async join(code) {
    if (this.view?.phase === "removed") this.token = newToken();
    const { status, content } = await this.ask("join", { code });
    if (status === 200) await this.follow();
    else this.screen.askForCode(content.error, code);
  }

  /** Show each new view, until the class is over or the room does not know this phone. */
  async follow(refusal = "", code = "") {
    if (this.following) return;
    this.following = true;
    let silentSince = null;
    for (let after = ""; this.following; ) {
      this.waiting = new AbortController();
      const { status, content } = await this.ask(`view?after=${after}`, null, this.waiting);
      after = status === 200 ? content.version : "";
      if (status === 200) {
        [refusal, code, silentSince] = ["", "", null];
        this.show(content);
        this.following = !["over", "removed"].includes(content.phase);
      } else if (status === UNKNOWN) {
        this.following = false;
        this.screen.askForCode(refusal, code);
      } else if (this.waiting) {
        silentSince ??= Date.now();
        if (this.view?.history && Date.now() - silentSince > SILENCE_MS) this.screen.showSilence(this.view);
        else this.screen.showOffline();
        await pause(RETRY_MS * (0.5 + Math.random())); // so that a class doesn't come back all at once
      }
    }
  }

  /** After a sleep or a change of network, the waiting request may be dead. */
  refresh() {
    this.waiting?.abort();
    this.waiting = null;
  }

  show(view) {
    const made = this.made && this.made.turn === view.turn ? this.made.choice : null;
    this.view = view;
    this.screen.show(view, view.chosen ?? made);
  }

  async choose(choice) {
    const made = (this.made = { turn: this.view.turn, choice });
    this.screen.showChoice(choice, "Sending…");
    while (this.view.turn === made.turn) {
      const { status } = await this.ask("choose", made);
      if (this.view.turn !== made.turn) return;
      if (status === 200) return this.screen.showChoice(choice);
      if (status === 409 || status === UNKNOWN) break;
      await pause(RETRY_MS);
    }
    if (this.made === made) this.made = null;
    this.refresh();
  }
}
