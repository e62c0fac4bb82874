// Where the browser keeps a demonstration, so that it outlives a reload and the server.
//
// The address holds all of it but an upload. Each run is an entry in the browser's history, which
// also notes the run's key on the server. The uploads and the other views' addresses are in the
// tab's own storage, which ends with the tab.

// Browsers refuse an address that changes too often.
const PLAYING_MS = 500;
const PAUSED_MS = 110;
const VIEW = "signaling-games view ";
const UPLOAD = "signaling-games upload ";

/** The tab's storage, or null where the browser is set to refuse it. */
function tabStorage() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}

export class Places {
  constructor() {
    this.storage = tabStorage();
    this.latest = null; // { view, run, address }
    this.written = 0;
    this.timer = 0;
  }

  /** The place in the address bar. An address that was typed has no run. */
  here() {
    return { address: location.search + location.hash, run: history.state?.run ?? null };
  }

  /** Where a view was last, or null. */
  ofView(view) {
    return JSON.parse(this.storage?.getItem(VIEW + view) ?? "null");
  }

  /** The bytes of the upload that an address names, if this tab has it. */
  uploadOf(address) {
    const digest = new URLSearchParams(address.split("#")[0]).get("upload");
    const text = this.storage?.getItem(UPLOAD + digest);
    return text ? new TextEncoder().encode(text).buffer : null;
  }

  /** Returns whether there was room for it. Older uploads give way. */
  keepUpload({ digest, text }) {
    const older = Object.keys(this.storage ?? {}).filter((key) => key.startsWith(UPLOAD));
    while (!this.store(UPLOAD + digest, text)) {
      if (!older.length) return false;
      this.storage.removeItem(older.pop());
    }
    return true;
  }

  /** Follow the server. Another run gets an entry of its own, unless an entry led to it. */
  follow(place, playing) {
    let gap = playing ? PLAYING_MS : PAUSED_MS;
    if (this.latest && this.latest.run !== place.run) {
      this.write();
      history.pushState(null, "");
      gap = 0;
    }
    this.latest = place;
    const wait = this.written + gap - performance.now();
    this.stop();
    if (wait <= 0) this.write();
    else this.timer = setTimeout(() => this.write(), wait);
  }

  write() {
    this.stop();
    if (!this.latest) return;
    const { run, address } = this.latest;
    this.written = performance.now();
    if (address !== this.here().address || run !== this.here().run) {
      history.replaceState({ run }, "", address);
    }
    this.keepView();
  }

  keepView() {
    const { view, run, address } = this.latest;
    this.store(VIEW + view, JSON.stringify({ address, run }));
  }

  /** The visitor has gone to another entry, which must not be written over. */
  leave() {
    this.stop();
    if (this.latest) this.keepView();
    this.latest = null;
  }

  stop() {
    clearTimeout(this.timer);
    this.timer = 0;
  }

  store(key, text) {
    try {
      this.storage.setItem(key, text);
      return true;
    } catch {
      return false;
    }
  }
}
