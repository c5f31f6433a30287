// Pins the picture by tapping, dragging or the keyboard. It sends the form that works without it.

import { tileLayer } from "../board/tiles.js";
import { Dots, whereIs } from "./dots.js";

/**
 * @typedef {import("./dots.js").Place} Place
 * @typedef {{width: number, height: number, trouble: string | null, suggested: string[], places: Place[]}} Survey
 */

const ENOUGH_PINS = 6; // past these, no more towns are asked for
const STEP = 4; // pixels, for an arrow key
const LONG_STEP = 60;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NOT_SAVED = "That was not saved. Check your connection, or open this page again.";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const form = /** @type {HTMLFormElement} */ (element("pinning"));
const choice = /** @type {HTMLSelectElement} */ (element("id_place"));
const picture = element("picture");
const data = JSON.parse(element("pinning-data").textContent ?? "");

/** @type {Survey} */
let survey = data.survey;
/** @type {Place[]} Each place as it was before a change. */
const history = [];
/** @type {Set<string>} */
const skipped = new Set();
let sending = Promise.resolve();

element("steps").hidden = false;
element("with-script").hidden = false;
element("without-script").hidden = true;
element("pin").hidden = true;

const whole = L.latLngBounds([0, 0], [-survey.height, survey.width]);
const map = L.map(picture, {
  crs: L.CRS.Simple,
  attributionControl: false,
  doubleClickZoom: false,
  zoomSnap: 0.25,
  minZoom: -8,
  maxZoom: 2,
});
map.fitBounds(whole);
map.setMinZoom(map.getZoom());
tileLayer(data.tiles).addTo(map);
const dots = new Dots(map, (id, at) => (choice.value ? pin(choice.value, at) : choose(id)), pin);

/** @param {string} id */
function placeWith(id) {
  return survey.places.find((place) => place.id === id);
}

function pinned() {
  return survey.places.filter((place) => place.pinned);
}

function suggestion() {
  if (!survey.trouble && pinned().length >= ENOUGH_PINS) return "";
  return survey.suggested.find((id) => !skipped.has(id)) ?? "";
}

/** @param {Place | undefined} place */
function question(place) {
  if (!place) return survey.trouble ? "Choose a town to pin." : "Zoom in, and drag any place that is off.";
  if (survey.trouble) return `Tap ${place.name} on your picture.`;
  return `Tap where ${place.name} belongs, or drag any place that is off.`;
}

/** @param {string} id */
function choose(id) {
  const place = placeWith(id);
  choice.value = id;
  element("asked").textContent = question(place);
  element("skip").toggleAttribute("disabled", !place);
  element("unpin").hidden = !place?.pinned;
  element("undo").toggleAttribute("disabled", history.length === 0);
  picture.classList.toggle("asking", Boolean(place));
  dots.show(survey.places, id);
}

/** Chooses a place, and brings into view the part of the picture where it should be. */
function askFor(/** @type {string} */ id) {
  const place = placeWith(id);
  choose(id);
  const at = place && whereIs(place);
  if (at && !map.getBounds().contains(at)) map.panTo(at, { animate: false });
  if (place && !at) map.fitBounds(whole, { animate: false });
}

/** @param {Survey} fresh */
function take(fresh) {
  survey = fresh;
  element("trouble").hidden = !survey.trouble;
  element("fitted").hidden = Boolean(survey.trouble);
  element("cause").textContent = survey.trouble;
  const names = pinned().map((place) => place.name);
  element("pinned").textContent = names.join(" · ");
}

/**
 * Pins a place, or unpins it if it is given no point. Answers whether that was saved.
 * @param {string} id
 * @param {L.LatLng | null} at
 */
async function send(id, at) {
  const body = new FormData(form);
  body.delete("form_key"); // a pin that is set, undone and set again is no repeat
  body.set("place", id);
  if (at) {
    body.set("x", String(at.lng));
    body.set("y", String(-at.lat));
  } else {
    body.set("unpin", "");
  }
  /** @type {{said: string, survey?: Survey}} */
  const answer = await fetch(form.action, { method: "POST", body, headers: { Accept: "application/json" } })
    .then((response) => response.json())
    .catch(() => ({ said: NOT_SAVED }));
  element("said").textContent = answer.said;
  element("said").classList.toggle("refused", !answer.survey);
  if (answer.survey) take(answer.survey);
  return Boolean(answer.survey);
}

/**
 * Changes go one at a time, so that a late answer cannot hide a newer one.
 * @param {string} id
 * @param {L.LatLng | null} at
 */
function pin(id, at) {
  sending = sending.then(async () => {
    const before = placeWith(id);
    const saved = await send(id, at);
    if (saved && before) history.push(before);
    if (saved && id === choice.value) askFor(suggestion());
    else choose(choice.value);
  });
}

function undo() {
  sending = sending.then(async () => {
    const before = history.at(-1);
    if (!before) return;
    if (await send(before.id, before.pinned ? whereIs(before) : null)) history.pop();
    choose(survey.trouble ? before.id : "");
  });
}

map.on("click", ({ latlng }) => choice.value && pin(choice.value, latlng));
element("undo").addEventListener("click", undo);
element("skip").addEventListener("click", () => {
  skipped.add(choice.value);
  askFor(suggestion());
});
choice.addEventListener("change", () => {
  const place = placeWith(choice.value);
  const at = place && whereIs(place);
  choose(choice.value);
  if (at) map.panTo(at, { animate: false });
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (placeWith(choice.value)?.pinned) pin(choice.value, null);
});
picture.addEventListener("keyup", () => picture.classList.add("aiming"));
picture.addEventListener("pointerdown", () => picture.classList.remove("aiming"));
picture.addEventListener("keydown", (event) => {
  if (event.target !== picture || event.altKey || event.ctrlKey || event.metaKey) return;
  const arrow = ARROWS[event.key];
  if (arrow) {
    event.preventDefault();
    event.stopPropagation(); // Leaflet's own steps are too long to aim with
    map.panBy(L.point(arrow).multiplyBy(event.shiftKey ? LONG_STEP : STEP), { animate: false });
  }
  if (event.key === "Enter" && choice.value) pin(choice.value, map.getCenter());
  if (event.key === "Escape") {
    event.stopPropagation(); // or Leaflet would look for a popup to close
    choose("");
  }
});

choose(suggestion());
