// The board's page: it draws what the server sends, and tells the server what was tapped or dragged.

/** @import { Counter, Hand, Pile, Scene, Stack, Town } from "./types.js" */

import { layArrows, told } from "./arrows.js";
import { byKind, LESSER, paint, stackTold } from "./counters.js";
import { closeFan, held, openAt, openFan, usually } from "./fan.js";
import { element, find, fitPlate, latLng, layGround, map, opening, showPlate, whole } from "./ground.js";
import { listenToKeys, pointAt } from "./keys.js";
import { layMarks, layNames, layStacks, ring, townAt } from "./layout.js";
import { catchUp, fetched, listenToPanel, RETRY, say, send, turnTo } from "./panel.js";

const CLOSE = 0; // the zoom at which a town is first shown
const READABLE = -1; // the least zoom at which every town has its name
const board = find("#board");
const isScreen = "screen" in board.dataset;
const viewKey = `eia-board/${location.pathname}/${opening.size}`;

let scene = opening.scene;
/** @type {Hand | null} */
let hand = null;
/** @type {Stack[]} */
let stacks = [];
let isDragging = false;
let hasJustDropped = false;
let asked = 0;

const plan = () => (scene.query ? null : hand); // the past cannot be moved
const movable = () => plan()?.movable ?? [];

// Drawing

/** Sorts the counters into stacks, each where the plan would bring it. @param {Pile[]} piles */
function stacksOf(piles) {
  /** @type {Map<string, Stack>} */
  const found = new Map();
  for (const pile of piles) {
    for (const counter of pile.counters) {
      const { key, name, point } = plan()?.moved[counter.id] ?? pile.site;
      if (!point) continue;
      const stack = found.get(`${counter.power}/${key}`) ?? {
        site: { key, name, point },
        power: counter.power,
        counters: [],
      };
      stack.counters.push(counter);
      found.set(`${counter.power}/${key}`, stack);
    }
  }
  // A stack shows its fleet, and not its army, while only the fleet can move.
  const sails = (/** @type {Counter} */ { kind, id }) =>
    Number(kind === "fleet" && Boolean(plan()?.movable.includes(id)));
  const order = (/** @type {Counter} */ one, /** @type {Counter} */ other) =>
    sails(other) - sails(one) || byKind(one, other);
  for (const stack of found.values()) stack.counters.sort(order);
  return [...found.values()];
}

function draw() {
  if (isDragging) return;
  stacks = stacksOf([...scene.piles, ...(plan()?.added ?? [])]);
  layStacks(stacks, (stack) => usually(stack.counters, movable()).length > 0, listenToStack);
  layMarks(scene.marks);
  layArrows([...scene.arrows, ...(plan()?.arrows ?? [])]);
  layNames();
  ring(openAt);
}

function tellScene() {
  const lost = scene.piles.filter(({ site }) => !site.point).map(({ site }) => site.name);
  const marches = new Map(scene.arrows.map((arrow) => [arrow.told, arrow]));
  find("#board-news").replaceChildren(
    ...scene.marks.map((mark) => element("li", "", told(mark))),
    ...[...marches.values()].reverse().map((arrow) => paint(element("li", "moved", told(arrow)), arrow.power)),
    ...(lost.length
      ? [element("li", "quiet", `Counters stand at places that the map lacks: ${lost.join(", ")}.`)]
      : []),
  );
  if (isScreen) return;
  find("#board-caption").textContent = scene.caption;
  board.classList.toggle("past", Boolean(scene.query));
  const months = [...find("#board-months").children].map((option) => option.cloneNode(true));
  if (months.length !== find("#board-month").children.length) find("#board-month").replaceChildren(...months);
  /** @type {HTMLSelectElement} */ (find("#board-month")).value = scene.month;
  find("[data-goes=earlier]").ariaDisabled = String(scene.earlier === null);
  find("[data-goes=later]").ariaDisabled = String(scene.later === null);
}

/** @param {string} query @returns {Promise<void>} */
async function showMoment(query) {
  const number = ++asked;
  const answer = await fetched("scene", new URLSearchParams(query));
  /** @type {Scene | null} */
  const fresh = answer ? await answer.json().catch(() => null) : null;
  const hasNewColours = fresh && fresh.colours !== scene.colours && !opening.tiles;
  const colours = hasNewColours ? await fetched("plate", new URLSearchParams(fresh.query)) : null;
  const plate = colours ? await colours.text() : "";
  if (number !== asked) return;
  if (answer === false) return query ? showMoment("") : undefined; // a rewind has taken that moment away
  if (!fresh || (hasNewColours && !plate)) {
    setTimeout(() => number === asked && showMoment(query), RETRY);
    return;
  }
  if (fresh.ground !== scene.ground) return location.reload();
  if (plate) showPlate(new DOMParser().parseFromString(plate, "text/html"));
  const hasStepped = fresh.query !== scene.query;
  if (hasStepped) closeFan();
  scene = fresh;
  draw();
  tellScene();
  if (hasStepped && scene.query) follow(scene.arrows.flatMap((arrow) => arrow.points));
  if (isScreen) follow(scene.arrows.at(-1)?.points ?? []);
}

/** Brings a move into view, unless it is there already. @param {import("./types.js").Point[]} points */
function follow(points) {
  if (!points.length) return;
  const bounds = L.latLngBounds(points.map(latLng));
  if (!map.getBounds().contains(bounds)) map.fitBounds(bounds, { maxZoom: map.getZoom(), padding: [50, 50] });
}

// Moving

/** @param {string[]} ids @param {Town | undefined} town @param {L.LatLng} point */
function drop(ids, town, point) {
  const where = town?.key ? { to: town.key } : { x: String(point.lng), y: String(-point.lat) };
  closeFan();
  return send([["gesture", "move"], ...Object.entries(where), ...ids.map((id) => ["held", id])]);
}

/** Does what a tap means: it drops what is in hand, or else fans a pile out. @param {Town | undefined} town @param {L.LatLng} point @param {string} [power] */
function tap(town, point, power) {
  if (hasJustDropped) return;
  say("");
  if (town?.key && town.key === openAt && held.size) return closeFan();
  if (held.size) return drop([...held], town, point);
  const there = stacks.filter((stack) => stack.site.key === town?.key);
  const first = there.find((stack) => stack.power === power);
  const pile = first ? [first, ...there.filter((stack) => stack !== first)] : there;
  const taken = pile.map((stack) => usually(stack.counters, movable())).filter((counters) => counters.length);
  // A tap on an enemy beside one's own stack only looks.
  const inHand = first ? usually(first.counters, movable()) : (taken[0] ?? []);
  const counters = pile.flatMap((stack) => stack.counters);
  if (town && counters.length)
    openFan(
      town,
      counters,
      movable(),
      inHand.map(({ id }) => id),
    );
  else closeFan();
  if (town?.key && plan()) turnTo(town.key);
}

/** @param {L.Marker} marker @param {Stack} stack */
function listenToStack(marker, stack) {
  marker.on("click", () => tap(stack.site, marker.getLatLng(), stack.power));
  marker.on("keypress", ({ originalEvent }) => {
    if (!["Enter", " "].includes(originalEvent.key)) return;
    originalEvent.preventDefault();
    chooseByKey(stack.site, stack.power);
  });
  marker.on("dragstart", () => {
    isDragging = true;
  });
  marker.on("dragend", () => {
    isDragging = false;
    hasJustDropped = true; // letting a mouse go over another stack also makes a click
    setTimeout(() => (hasJustDropped = false));
    const ids =
      openAt === stack.site.key && held.size ? [...held] : usually(stack.counters, movable()).map(({ id }) => id);
    const town = townAt(map.latLngToLayerPoint(marker.getLatLng()));
    if (town?.key === stack.site.key) draw();
    else drop(ids, town, marker.getLatLng());
  });
}

/** @param {Town} town @param {string} [power] */
function chooseByKey(town, power) {
  pointAt(town);
  tap(town, latLng(town.point), power);
  if (held.size) find("#board-fan [aria-pressed]").focus({ preventScroll: true });
}

/** Takes something from the panel's tray. @param {string} id @param {string} name */
function takeFromTray(id, name) {
  openFan({ key: "", name, point: null }, [], [], [id]);
  find("#board-map").focus();
}

// Opening

function firstView() {
  const kept = JSON.parse(sessionStorage.getItem(viewKey) ?? "null");
  const armies = stacksOf(scene.piles).filter((stack) => !LESSER.includes(stack.counters[0].kind));
  const own = armies.filter((stack) => opening.own.includes(stack.power));
  const chief = own.sort((one, other) => other.counters.length - one.counters.length)[0];
  const points = (own.length ? own : armies).map((stack) => latLng(stack.site.point));
  const bounds = points.length ? L.latLngBounds(points).pad(0.1) : whole;
  if (opening.at) map.setView(latLng(opening.at.point), CLOSE);
  else if (kept) map.setView(kept.centre, kept.zoom);
  else if (chief && map.getBoundsZoom(bounds) < READABLE) map.setView(latLng(chief.site.point), READABLE);
  else map.fitBounds(bounds, { maxZoom: READABLE + 0.5 });
}

/** The whole board, and no more, fits the window at the least zoom. */
function fitWindow() {
  map.invalidateSize();
  const { x, y } = map.getSize();
  const fitting = Math.log2(Math.min(x / opening.size[0], y / opening.size[1]));
  if (Number.isFinite(fitting)) map.setMinZoom(Math.floor(fitting * 4) / 4);
}

/** Makes a download show the moment and the window that the board does. @param {HTMLAnchorElement} link */
function aimDownload(link) {
  const view = map.getBounds();
  const query = new URLSearchParams(scene.query);
  const box = [view.getWest(), -view.getNorth(), view.getEast() - view.getWest(), view.getNorth() - view.getSouth()];
  if (!opening.tiles) query.set("box", box.map(Math.round).join());
  link.search = query.toString();
}

/** @param {Hand} fresh */
function showHand(fresh) {
  const hasWritten = hand && fresh.seq !== hand.seq && fresh.said;
  hand = fresh;
  if (hasWritten) showMoment(scene.query);
  else draw();
}

const handShown = isScreen ? null : listenToPanel(showHand, takeFromTray); // the server works while the board is drawn
await Promise.resolve(); // lets that request leave
firstView();
layGround();
draw();
tellScene();
map.on("click", ({ layerPoint, latlng }) => tap(townAt(layerPoint), latlng));
map.on("zoomend", fitPlate);
map.on("viewreset zoomend", draw);
map.on("moveend", () => {
  layNames();
  sessionStorage.setItem(viewKey, JSON.stringify({ centre: map.getCenter(), zoom: map.getZoom() }));
});
new ResizeObserver(fitWindow).observe(map.getContainer());
listenToKeys({
  sites: () => stacks.map((stack) => stack.site),
  tell: (town) =>
    say(
      stacks
        .filter(({ site }) => site.key === town.key)
        .map(stackTold)
        .join(". ") || town.name,
    ),
  choose: chooseByKey,
});
board.addEventListener("click", (event) => {
  const { zoom, goes, download } = /** @type {HTMLElement} */ (event.target).dataset;
  const query = goes === "earlier" ? scene.earlier : scene.later;
  if (zoom) map.setZoom(map.getZoom() + Number(zoom));
  if (goes && query !== null) showMoment(query);
  if (download !== undefined) aimDownload(/** @type {HTMLAnchorElement} */ (event.target));
});
document.addEventListener("refreshed", () => {
  showMoment(scene.query);
  if (!isScreen) catchUp();
});
if (!isScreen) {
  const month = /** @type {HTMLSelectElement} */ (find("#board-month"));
  month.addEventListener("change", () => showMoment(month.value && `month=${month.value}`));
}
await handShown;
board.dataset.ready = "";
performance.mark("board-usable");
