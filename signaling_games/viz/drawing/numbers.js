// Numbers as people read them.

const COMPACT = /** @type {const} */ ({ notation: "compact", maximumSignificantDigits: 3 });

export function whole(number) {
  return Number(number).toLocaleString("en-US");
}

/** A number in a few characters, however large or small it is. */
export function brief(number) {
  const size = Math.abs(number);
  if (!size || (size >= 0.001 && size < 1e15)) return Number(number).toLocaleString("en-US", COMPACT);
  return number.toExponential(0).replace("+", "");
}

export function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/** About `count` round numbers from 0 that reach `top`. */
export function ticksTo(top, count) {
  const power = 10 ** Math.floor(Math.log10(top / count));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power * count >= top - 1e-9);
  return Array.from({ length: Math.ceil(top / step - 1e-9) + 1 }, (_, index) => index * step);
}
