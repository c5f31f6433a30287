// The Leaflet map, and the picture that the counters stand on.

/** @import { Opening, Point } from "./types.js" */

import { tileLayer } from "./tiles.js";

/** @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {Point} point */
export const latLng = ([x, y]) => L.latLng(-y, x);

/** @type {Opening} */
export const opening = JSON.parse(find("#board-opening").textContent);
export const whole = L.latLngBounds(latLng([0, 0]), latLng(opening.size));

export const map = L.map(find("#board-map"), {
  crs: L.CRS.Simple,
  minZoom: -4,
  maxZoom: 2,
  zoomSnap: 0.25,
  maxBounds: whole.pad(0.25),
  zoomControl: false,
  attributionControl: false,
  keyboard: false, // keys.js gives the arrows another use
  doubleClickZoom: false, // two quick taps are a move
});

/** Answers where a point lies on the pane that pans. @param {Point} point */
export const pixel = (point) => map.latLngToLayerPoint(latLng(point));

/** Answers the pixels to a kilometre. */
export const scale = () => 2 ** map.getZoom();

const NEAR_NAMES_FROM = 0.62;
const plate = document.createElementNS("http://www.w3.org/2000/svg", "svg");

/** Keeps our map's lines from growing with the land. */
export function fitPlate() {
  const fine = Math.min(1, (0.26 / scale()) ** 0.75).toFixed(2);
  plate.style.setProperty("--fine", fine);
  plate.classList.toggle("close", scale() >= NEAR_NAMES_FROM);
  for (const pattern of plate.querySelectorAll("pattern")) pattern.setAttribute("patternTransform", `scale(${fine})`);
}

/** @param {ParentNode} holder It holds what templates/board/plate.html draws. */
export function showPlate(holder) {
  const drawn = /** @type {SVGElement} */ (holder.querySelector("svg"));
  for (const { name, value } of drawn.attributes) if (name !== "class") plate.setAttribute(name, value);
  plate.replaceChildren(...drawn.childNodes);
  fitPlate();
}

export function layGround() {
  if (opening.tiles) {
    tileLayer(opening.tiles).addTo(map);
    return;
  }
  showPlate(/** @type {HTMLTemplateElement} */ (find("#board-plate")).content);
  L.svgOverlay(plate, whole, { pane: "tilePane", className: "plate" }).addTo(map);
}

// While the map is dragged, Chromium would sort every counter into layers and test it for a hit at each frame.
// It skips the first for a pane that is being animated, even by nothing, and board.css covers the map to skip the second.
map.on("dragstart", () => {
  const still = { transform: ["translate(0)", "translate(0)"] };
  const animation = find(".leaflet-map-pane").animate(still, {
    duration: 1000,
    iterations: Infinity,
    composite: "add",
  });
  map.getContainer().classList.add("panning");
  map.once("moveend", () => {
    animation.cancel();
    map.getContainer().classList.remove("panning");
  });
});
