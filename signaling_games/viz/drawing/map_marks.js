// Marks on the map for agents and links that differ from the rest. `shown` has the dots' places.

import { disc } from "./canvas.js";
import { INK } from "./colours.js";

/** A black ring around each committed agent. */
export function paintCommitted(pen, { x, y, radius, scale }, agents) {
  pen.beginPath();
  for (const agent of agents) disc(pen, x[agent], y[agent], radius[agent]);
  Object.assign(pen, { strokeStyle: INK, lineWidth: Math.max(1.5, Math.min(4, scale / 8)) }).stroke();
}

/** A line for each likely visit, the wider and darker the likelier it is. */
export function paintTies(pen, { x, y, scale }, ties) {
  const widest = Math.max(1.5, Math.min(7, scale / 6));
  pen.strokeStyle = INK;
  for (const [sender, host, chance] of ties) {
    pen.beginPath();
    pen.moveTo(x[sender], y[sender]);
    pen.lineTo(x[host], y[host]);
    Object.assign(pen, { lineWidth: widest * chance, globalAlpha: 0.25 + 0.45 * chance }).stroke();
  }
  pen.globalAlpha = 1;
}

/** An arrowhead on each link that goes one way, just short of its receiver. */
export function paintArrows(pen, { x, y, radius }, links) {
  Object.assign(pen, { fillStyle: INK, strokeStyle: "#ffffff", lineWidth: 2 });
  for (const [sender, receiver] of links) {
    const size = Math.max(5, Math.min(16, 1.4 * radius[receiver]));
    pen.save();
    pen.translate(x[receiver], y[receiver]);
    pen.rotate(Math.atan2(y[sender] - y[receiver], x[sender] - x[receiver]));
    pen.translate(radius[receiver] + 1, 0);
    pen.beginPath();
    for (const [along, across] of [[0, 0], [size, size / 2.5], [size, -size / 2.5]]) pen.lineTo(along, across);
    pen.closePath();
    pen.stroke();
    pen.fill();
    pen.restore();
  }
}
