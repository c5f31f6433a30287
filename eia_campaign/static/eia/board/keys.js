// The board by keyboard: a cursor goes from place to place, and Enter does what a tap there would.

/** @import { Point, Town } from "./types.js" */

import { closeFan } from "./fan.js";
import { find, latLng, map, opening, scale } from "./ground.js";

/** @type {Record<string, Point>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1, "=": 1, "-": -1, 0: -9 };
const STRIDE = 40; // the pixels that Shift and an arrow go

const cursor = L.marker([0, 0], {
  icon: L.divIcon({ className: "cursor", iconSize: [52, 52] }),
  interactive: false,
  keyboard: false,
  zIndexOffset: 2000,
});
/** @type {Town | null} With no key, it is open country. */
let here = null;

/** @param {Town} town */
export function pointAt(town) {
  here = town;
  cursor.setLatLng(latLng(town.point)).addTo(map);
  cursor.getElement()?.setAttribute("data-at", town.key);
  map.panInside(latLng(town.point), { paddingTopLeft: [70, 70], paddingBottomRight: [70, 170] });
}

/** Finds the next place in a direction. One that lies straight ahead counts as nearer. @param {Town[]} towns @param {Point} from @param {Point} way */
function next(towns, [x, y], [east, south]) {
  const cost = (/** @type {Town} */ { point }) => {
    const ahead = (point[0] - x) * east + (point[1] - y) * south;
    const aside = Math.abs((point[0] - x) * south + (point[1] - y) * east);
    return ahead > 0 ? Math.hypot(ahead, aside) * (1 + aside / (ahead + aside)) ** 2 : Number.POSITIVE_INFINITY;
  };
  const best = towns.reduce((one, other) => (cost(other) < cost(one) ? other : one));
  return Number.isFinite(cost(best)) ? best : null;
}

/** @param {{sites: () => Town[], tell: (town: Town) => void, choose: (town: Town) => void}} board */
export function listenToKeys({ sites, tell, choose }) {
  find("#board-stage").addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const way = WAYS[event.key];
    if (way) {
      const [x, y] = here?.point ?? [map.getCenter().lng, -map.getCenter().lat];
      const stride = STRIDE / scale();
      /** @type {Town} */
      const country = { key: "", name: "Open country", point: [x + way[0] * stride, y + way[1] * stride] };
      const town = event.shiftKey ? country : next([...sites(), ...opening.towns], [x, y], way);
      if (town) pointAt(town);
      if (town) tell(town);
      if (target.matches(".stack")) find("#board-map").focus({ preventScroll: true });
    } else if (event.key === "Enter" && here && target.matches("#board-map, .card")) choose(here);
    else if (event.key in ZOOMS) map.setZoom(map.getZoom() + ZOOMS[event.key]);
    else if (event.key === "Escape") closeFan();
    else return;
    event.preventDefault();
  });
  find("#board-stage").addEventListener("pointerdown", () => {
    here = null;
    cursor.remove();
  });
}
