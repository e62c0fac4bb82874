// The secret by which the room knows this phone. It outlives a reload, a closed tab and a new address.

const KEY = "signaling-games token";

/** A lecturer's rehearsal window has `own` in its address, and is a player apart from the others. */
function isShared() {
  return !new URLSearchParams(location.search).has("own");
}

export function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const token = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  history.replaceState({ token }, "");
  try {
    if (isShared()) localStorage.setItem(KEY, token);
  } catch {
    // The browser refuses storage, so only this tab has the token.
  }
  return token;
}

export function keptToken() {
  try {
    return (isShared() && localStorage.getItem(KEY)) || history.state?.token;
  } catch {
    return history.state?.token;
  }
}
