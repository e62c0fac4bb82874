// Colours, given as "#rrggbb".

export const INK = "#1c2536";
export const ACCENT = "#2559c9";
export const BAD = "#b3261e";
export const MUTED = "#5d6675";

function channels(colour) {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}

/** The colour of text that can be read on this background. */
export function inkOn(colour) {
  const [red, green, blue] = channels(colour);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 150 ? INK : "#ffffff";
}

export function tint(colour, strength) {
  const paler = channels(colour).map((value) => Math.round(255 - (255 - value) * strength));
  return `#${paler.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}
