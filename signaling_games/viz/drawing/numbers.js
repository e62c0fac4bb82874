// Numbers as people read them.

export const whole = new Intl.NumberFormat("en-US").format;
export const brief = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 }).format;

export function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/** About `count` round numbers from 0 that reach `top`. */
export function ticksTo(top, count) {
  const power = 10 ** Math.floor(Math.log10(top / count));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power * count >= top - 1e-9);
  return Array.from({ length: Math.ceil(top / step - 1e-9) + 1 }, (_, index) => index * step);
}
