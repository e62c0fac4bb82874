// The pictures that stand for states, and the signs that stand for messages. They are drawn here,
// so that they look the same on every phone and on the projector.

const RAYS = "M24 3v5M24 40v5M3 24h5M40 24h5M9 9l4 4M35 35l4 4M9 39l4-4M35 13l4-4";
const PICTURES = {
  sun: `<circle cx="24" cy="24" r="11" fill="#f2a900"/><path d="${RAYS}" stroke="#f2a900" stroke-width="4" stroke-linecap="round"/>`,
  fish: `<path d="M2 24Q18 2 35 21l11-9v24l-11-9Q18 46 2 24" fill="#2f7fe0"/><circle cx="13" cy="22" r="2.4" fill="#fff"/>`,
  tree: `<path d="M21 36h6v10h-6z" fill="#8c5a3c"/><path d="M24 2l13 17h-6l12 19H5l12-19h-6z" fill="#1b9461"/>`,
  apple: `<path d="M24 15C6 5-1 28 14 43q5 4 10 1q5 3 10-1C49 28 42 5 24 15" fill="#d9363e"/><path d="M24 13q0-11 11-11q0 10-11 11" fill="#1b9461"/>`,
  house: `<path d="M24 3L2 24h6v21h32V24h6z" fill="#8a5cd6"/><path d="M20 31h8v14h-8z" fill="#fff"/>`,
  cup: `<path d="M4 12h30v19q0 11-11 11h-8Q4 42 4 31z" fill="#8c5a3c"/><path d="M33 18h4a7 7 0 0 1 0 14h-4" fill="none" stroke="#8c5a3c" stroke-width="4"/>`,
};

// They have one colour, no order, and no likeness to a picture. The names are for screen readers.
const SIGNS = {
  zo: "M9 9h20L11 26h28L25 40",
  ki: "M10 40V9h29M10 25h15v15M39 24v3",
  mu: "M8 39C44 34 42 8 26 9S14 34 40 39",
  ta: "M24 8l15 16-15 16M9 24h11",
  fe: "M11 9v30M24 17v14M37 23v2",
  ro: "M39 9C6 6 6 25 24 25v15M9 40h3M36 32h3",
};

function symbol(name, shapes) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 48">${shapes}</svg>`;
  return { alt: name, src: `data:image/svg+xml,${encodeURIComponent(svg)}` };
}

/** The attributes of a state's image. An act has the picture of the state that it guesses. */
export function picture(state) {
  const [name, shapes] = Object.entries(PICTURES)[state];
  return symbol(name, shapes);
}

/** The attributes of a message's image. */
export function sign(message) {
  const [name, path] = Object.entries(SIGNS)[message];
  const pen = `fill="none" stroke="#1c2536" stroke-width="5" stroke-linecap="round" stroke-linejoin="round"`;
  return symbol(name, `<path d="${path}" ${pen}/>`);
}
