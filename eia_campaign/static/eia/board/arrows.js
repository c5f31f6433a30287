// Marches as arrows: those of the last turns, and dashed ones for those that are planned.

/** @import { Arrow } from "./types.js" */

import { element, map, opening, pixel } from "./ground.js";
import { tier } from "./layout.js";

const HEAD = 13;
const arrows = L.layerGroup();

/** Makes a line of words, which leads to its report if it has one. @param {{told?: string, url?: string}} thing */
export function told({ told = "", url }) {
  const words = element(url ? "a" : "span", "", told);
  if (url) words.setAttribute("href", url);
  return words;
}

/** @param {Arrow[]} all */
export function layArrows(all) {
  arrows.clearLayers().addTo(map);
  for (const arrow of all) {
    const points = arrow.points.map(pixel);
    const [from, to] = points.slice(-2);
    const length = to ? from.distanceTo(to) : 0;
    if (!length) continue;
    // It stops short of the counter that stands at its end.
    const along = to.subtract(from).divideBy(length);
    const tip = to.subtract(along.multiplyBy(Math.min(tier().width * 0.6, length * 0.4)));
    const neck = tip.subtract(along.multiplyBy(HEAD));
    const aside = L.point(-along.y, along.x).multiplyBy(HEAD * 0.6);
    const shaft = [...points.slice(0, -1), neck].map((point) => map.layerPointToLatLng(point));
    const head = [tip, neck.add(aside), neck.subtract(aside)].map((point) => map.layerPointToLatLng(point));
    const color = opening.powers[arrow.power].colour;
    const kind = arrow.told ? "march" : "march planned";
    arrows.addLayer(L.polyline(shaft, { className: `${kind} edge`, interactive: false }));
    arrows.addLayer(L.polyline(shaft, { className: `${kind} shaft`, color, interactive: false }));
    arrows.addLayer(L.polygon(head, { className: `${kind} head`, color, interactive: false }));
  }
}
