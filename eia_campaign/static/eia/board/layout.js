// Lays the stacks, the marks and the names of towns out so that none hides another.

/** @import { Mark, Stack, Town } from "./types.js" */

import { LESSER, sign, stackFace, stackTold } from "./counters.js";
import { element, latLng, map, opening, pixel, scale } from "./ground.js";

// From so many pixels to a kilometre, a counter has this width, and a garrison or a depot by itself a lesser one.
// One that finds no room within so many widths of its town lies on top of another.
const TIERS = [
  { from: 0.7, name: "near", width: 40, lesser: 26, mark: 26, strays: 2.5 },
  { from: 0.28, name: "middle", width: 28, lesser: 13, mark: 24, strays: 1.5 },
  { from: 0, name: "far", width: 17, lesser: 6, mark: 16, strays: 1 },
];
const REACH = 20; // the pixels by which a tap may miss
const LINE = 15;
const ALL_TOWNS_FROM = 0.45; // below so many pixels to a kilometre, only capitals and places with counters are named
// The sides of its town on which a stack may stand. The name goes below the town, so that side comes last.
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
  [0, 1],
];
const DISTANCES = [0, 0.5, 0.75, 1, 1.25, 1.5, 2, 2.5];

export const tier = () => TIERS.find(({ from }) => scale() >= from) ?? TIERS[0];

const names = map.createPane("names");
const tethers = L.polyline([], { className: "tether", interactive: false });
/** @type {Map<string, {marker: L.Marker, stack: Stack, look: string}>} */
const shown = new Map();
/** @type {L.Bounds[]} */
let covered = [];
/** @type {{town: Town, box: L.Bounds}[]} What a tap can mean. */
let targets = [];
/** @type {typeof targets} */
let stackTargets = [];
const marks = L.layerGroup();

/** @param {L.Point} middle @param {number} width @param {number} height */
function boxAt(middle, width, height) {
  return L.bounds(middle.subtract([width / 2, height / 2]), middle.add([width / 2, height / 2]));
}

/** @param {L.Bounds[]} choices @param {L.Bounds[]} taken */
const firstFree = (choices, taken) => choices.find((box) => !taken.some((other) => other.overlaps(box)));

/** Finds room for something as near as can be to its town. @param {L.Point} town @param {number} width @param {number} height */
function seat(town, width, height) {
  const step = L.point(width + 1, height + 1);
  const close = covered.filter((box) => box.getCenter().distanceTo(town) < 5 * height);
  const distances = DISTANCES.filter((far) => far <= tier().strays);
  const offsets = distances.flatMap((far) => SIDES.map(([x, y]) => L.point(x * far, y * far).scaleBy(step)));
  const choices = offsets.map((offset) => boxAt(town.add(offset), width, height));
  const box = firstFree(choices, close) ?? choices[0];
  covered.push(box);
  return box;
}

/** @param {Stack} stack */
const isLesser = (stack) => LESSER.includes(stack.counters[0].kind);

/**
 * @param {Stack[]} stacks
 * @param {(stack: Stack) => boolean} isMovable
 * @param {(marker: L.Marker, stack: Stack) => void} listen It is given each new marker.
 */
export function layStacks(stacks, isMovable, listen) {
  const { name, width, lesser } = tier();
  map.getContainer().dataset.tier = name;
  const left = new Set(shown.keys());
  const lines = [];
  covered = [];
  stackTargets = [];
  for (const stack of [...stacks].sort((one, other) => Number(isLesser(one)) - Number(isLesser(other)))) {
    const town = pixel(stack.site.point);
    const size = (isLesser(stack) ? lesser : width) + (name === "far" ? 1 : 5);
    const hasPips = name !== "far" && stack.counters.some((each) => each.kind !== stack.counters[0].kind);
    const box =
      name === "far" && isLesser(stack) ? boxAt(town, size, size) : seat(town, size + (hasPips ? 8 : 0), size);
    const at = map.layerPointToLatLng(box.getCenter());
    if (box.getCenter().distanceTo(town) > 1) lines.push([at, latLng(stack.site.point)]);
    stackTargets.push({ town: stack.site, box });
    const key = `${stack.power}/${stack.site.key}`;
    left.delete(key);
    markerFor(key, stack, isMovable(stack), listen).setLatLng(at).addTo(map);
    Object.assign(shown.get(key)?.marker.getElement()?.dataset ?? {}, { stack: key });
  }
  for (const key of left) {
    shown.get(key)?.marker.remove();
    shown.delete(key);
  }
  tethers.setLatLngs(lines).addTo(map);
}

/**
 * Keeps the marker of a stack that looks as it did, and with it the focus and any drag.
 * @param {string} key @param {Stack} stack @param {boolean} movable @param {Parameters<typeof layStacks>[2]} listen
 */
function markerFor(key, stack, movable, listen) {
  const look = JSON.stringify([stack.counters, movable]);
  const old = shown.get(key);
  if (old?.look === look) return old.marker;
  old?.marker.remove();
  const className = `stack${isLesser(stack) ? " lesser" : ""}${movable ? " movable" : ""}`;
  const marker = L.marker(latLng(stack.site.point), {
    icon: L.divIcon({ html: stackFace(stack), className, iconSize: [0, 0] }),
    title: stackTold(stack),
    draggable: movable,
    keyboard: movable,
    autoPan: true,
    zIndexOffset: isLesser(stack) ? -1000 : 0,
  });
  listen(marker, stack);
  shown.set(key, { marker, stack, look });
  return marker;
}

/** @param {Mark[]} all */
export function layMarks(all) {
  marks.clearLayers().addTo(map);
  for (const mark of all) {
    if (!mark.point) continue;
    const drawn = element(mark.url ? "a" : "span", `sign-of ${mark.kind}`, sign(mark.kind));
    if (mark.url) drawn.setAttribute("href", mark.url);
    else drawn.role = "img";
    drawn.title = mark.told;
    drawn.ariaLabel = mark.told;
    const at = map.layerPointToLatLng(seat(pixel(mark.point), tier().mark, tier().mark).getCenter());
    const icon = L.divIcon({ html: drawn, className: "mark", iconSize: [0, 0] });
    marks.addLayer(L.marker(at, { icon, keyboard: false, zIndexOffset: 1000 }));
  }
}

/** Names the places in view for which there is room: first those with counters, and then the rest by weight. */
export function layNames() {
  const view = map.getBounds().pad(0.3);
  const inView = (/** @type {Town} */ town) => view.contains(latLng(town.point));
  const occupied = new Map(stackTargets.map(({ town }) => [town.key, town]));
  const isWanted = (/** @type {Town} */ town) => scale() >= ALL_TOWNS_FROM || town.kind === "capital";
  const others = opening.towns.filter((town) => !occupied.has(town.key) && isWanted(town));
  const towns = tier().name === "far" ? [] : [...occupied.values(), ...others].filter(inView);
  const taken = covered.filter((box) => view.contains(map.layerPointToLatLng(box.getCenter())));
  const drawn = [];
  targets = [...stackTargets];
  for (const town of towns) {
    const point = pixel(town.point);
    const dot = boxAt(point, 7, 7);
    const beside = stackTargets.find((each) => each.town.key === town.key)?.box ?? dot;
    if (beside === dot && !firstFree([dot], taken)) continue;
    const box = firstFree(nameBoxes(beside, widthOf(town.name)), taken);
    const isNamed = box && !(opening.tiles && beside === dot); // the group's own board has its names printed on it
    if (!box && beside === dot && tier().name !== "near") continue;
    drawn.push(placed(element("i", `dot ${town.kind ?? ""}`), point, town));
    taken.push(dot);
    targets.push({ town, box: dot });
    if (!isNamed) continue;
    drawn.push(placed(element("span", `town ${beside === dot ? town.kind : "held"}`, town.name), box.getCenter()));
    taken.push(box);
  }
  names.replaceChildren(...drawn);
}

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = `600 11.5px ${getComputedStyle(document.body).fontFamily}`;
/** @param {string} name */
const widthOf = (name) => ruler.measureText(name).width + 4;

/** Lists where a name may go: below what it names, or to the right, the left or above. @param {L.Bounds} box @param {number} width */
function nameBoxes(box, width) {
  const across = (box.getSize().x + width) / 2 + 1;
  const down = (box.getSize().y + LINE) / 2 + 0.5;
  const offsets = [L.point(0, down), L.point(across, 0), L.point(-across, 0), L.point(0, -down)];
  return offsets.map((offset) => boxAt(box.getCenter().add(offset), width, LINE));
}

/** @param {HTMLElement} drawn @param {L.Point} point @param {Town} [town] */
function placed(drawn, point, town) {
  drawn.style.left = `${point.x}px`;
  drawn.style.top = `${point.y}px`;
  if (town) drawn.dataset.town = town.key;
  return drawn;
}

/** Answers the place that a tap or a drop at this pixel means, if it is near one. @param {L.Point} point */
export function townAt(point) {
  const distance = (/** @type {{box: L.Bounds}} */ { box }) => box.getCenter().distanceTo(point);
  const near = targets.filter((each) => each.box.contains(point) || distance(each) < REACH);
  return near.sort((one, other) => distance(one) - distance(other))[0]?.town;
}

/** Rings the stacks at a place. @param {string} site */
export function ring(site) {
  for (const { marker, stack } of shown.values())
    marker.getElement()?.classList.toggle("chosen", stack.site.key === site);
}

map.on("zoomstart", () => names.replaceChildren());
