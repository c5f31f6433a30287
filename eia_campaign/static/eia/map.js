// The map's page: zooming, the slider and the region's panel. Without this file it is a picture with links and a form.

const WIDTH = 4960;
const HEIGHT = 3720;
const TOWNS_FROM = 0.62; // pixels to a unit of the plate
const CLOSEST = 1.8;
const SLIP = 6; // the pixels that a tap may move
const BEAT = 600; // milliseconds for each month that is played

const atlas = document.getElementById("atlas");
const frame = atlas.querySelector(".frame");
const plate = atlas.querySelector(".plate");
const slider = document.getElementById("map-slider");
const play = atlas.querySelector("[data-play]");
const panel = document.getElementById("map-region");
const trouble = atlas.querySelector("[data-trouble]");
const asked = new URLSearchParams(location.search);

// Zooming and panning

const view = { x: 0, y: 0, width: WIDTH };
const pointers = new Map();
let travelled = 0;

const clamp = (number, least, most) => Math.max(least, Math.min(most, number));
const scale = () => plate.clientWidth / view.width;

function draw() {
  if (!plate.clientWidth || !plate.clientHeight) return; // it has no room just now, and is drawn when it gets some
  frame.classList.toggle("zoomed", view.width < WIDTH);
  const height = (view.width * plate.clientHeight) / plate.clientWidth;
  view.x = clamp(view.x, 0, WIDTH - view.width);
  view.y = height > HEIGHT ? (HEIGHT - height) / 2 : clamp(view.y, 0, HEIGHT - height);
  plate.setAttribute("viewBox", `${view.x} ${view.y} ${view.width} ${height}`);
  plate.classList.toggle("close", scale() >= TOWNS_FROM);
  const fine = Math.min(1, (0.26 / scale()) ** 0.75).toFixed(2);
  plate.style.setProperty("--fine", fine);
  for (const pattern of plate.querySelectorAll("pattern")) pattern.setAttribute("patternTransform", `scale(${fine})`);
}

// Keeps a point of the screen still, by default the middle. Answers whether there was any room to zoom.
function zoom(factor, point) {
  const box = plate.getBoundingClientRect();
  const x = point ? point.x - box.left : box.width / 2;
  const y = point ? point.y - box.top : box.height / 2;
  const before = view.width;
  view.width = clamp(view.width / factor, box.width / CLOSEST, WIDTH);
  view.x += (x * (before - view.width)) / box.width;
  view.y += (y * (before - view.width)) / box.width;
  draw();
  return view.width !== before;
}

function pan(x, y) {
  view.x -= x / scale();
  view.y -= y / scale();
  draw();
}

// Answers the middle of the fingers, and how far apart they are.
function grip() {
  const [one, other = one] = pointers.values();
  return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, span: Math.hypot(one.x - other.x, one.y - other.y) };
}

plate.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  if (!pointers.size) travelled = 0;
  pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
});
addEventListener("pointermove", (event) => {
  if (!pointers.has(event.pointerId)) return;
  const before = grip();
  pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  const after = grip();
  travelled += Math.hypot(after.x - before.x, after.y - before.y);
  pan(after.x - before.x, after.y - before.y);
  if (before.span && after.span) zoom(after.span / before.span, after);
});
for (const name of ["pointerup", "pointercancel"]) addEventListener(name, (event) => pointers.delete(event.pointerId));
plate.addEventListener("dragstart", (event) => event.preventDefault());
plate.addEventListener("touchmove", (event) => event.touches.length > 1 && event.preventDefault(), { passive: false });

// The wheel scrolls the page until the reader has clicked the map, and again once the map can zoom no further.
frame.addEventListener(
  "wheel",
  (event) => {
    if (!event.ctrlKey && !frame.matches(":focus-within")) return;
    const zoomed = zoom(2 ** clamp(-event.deltaY / 200, -0.5, 0.5), { x: event.clientX, y: event.clientY });
    if (zoomed || event.ctrlKey) event.preventDefault();
  },
  { passive: false },
);

const ZOOM_KEYS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, 0: 0 };
const PAN_KEYS = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };
frame.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ZOOM_KEYS) zoom(ZOOM_KEYS[event.key]);
  else if (event.key in PAN_KEYS && view.width < WIDTH) pan(...PAN_KEYS[event.key]);
  else return;
  event.preventDefault();
});

// Fetching

const underWay = {};

// Answers a part of the page, or null if it failed or a newer request of its kind took its place.
async function fetched(kind, query) {
  underWay[kind]?.abort();
  underWay[kind] = new AbortController();
  try {
    const answer = await fetch(`${atlas.dataset.url}${kind}/?${query}`, {
      signal: underWay[kind].signal,
      redirect: "error",
    });
    trouble.hidden = answer.ok;
    return answer.ok ? new DOMParser().parseFromString(await answer.text(), "text/html") : null;
  } catch (error) {
    if (error.name !== "AbortError") trouble.hidden = false;
    return null;
  }
}

// The address is rewritten after a pause, because Safari refuses to do it often.
let rewriting;
function remember(name, value) {
  if (value) asked.set(name, value);
  else asked.delete(name);
  const address = `${atlas.dataset.url}?${asked}`.replace(/\?$/, "");
  clearTimeout(rewriting);
  rewriting = setTimeout(() => history.replaceState(null, "", address), 300);
}

// The region's panel

function outlineTheChosen() {
  const region = CSS.escape(asked.get("region") ?? "");
  const shape = plate.querySelector(`[data-region="${region}"] use`);
  plate.querySelector(".chosen").replaceChildren(...(shape ? [shape.cloneNode()] : []));
}

async function showRegion() {
  const report = asked.has("region") ? await fetched("region", asked) : null;
  if (report) panel.replaceChildren(...report.body.childNodes);
}

async function choose(region, { focus }) {
  remember("region", region);
  outlineTheChosen();
  if (!region) {
    underWay.region?.abort();
    panel.replaceChildren();
    return frame.focus({ preventScroll: true });
  }
  await showRegion();
  if (focus) panel.querySelector("h2")?.focus();
  else panel.querySelector("p")?.scrollIntoView({ block: "nearest" });
}

// The slider. It has a stop for each month's opening, and a last one for the present.

const monthIndex = (month) => Number(month.slice(0, 4)) * 12 + Number(month.slice(5)) - 1;
let firstMonth;
let playing = null;

function chosenMonth() {
  if (slider.value === slider.max) return "";
  const index = firstMonth + slider.valueAsNumber;
  return `${Math.floor(index / 12)}-${String((index % 12) + 1).padStart(2, "0")}`;
}

function fitSlider() {
  const { first, last } = document.getElementById("map-months").dataset;
  firstMonth = monthIndex(first);
  slider.max = monthIndex(last) - firstMonth + 1;
  const month = asked.get("month");
  slider.value = month ? monthIndex(month) - firstMonth + Number(asked.has("ended")) : slider.max;
  slider.setAttribute("aria-valuetext", atlas.querySelector(".caption").textContent);
}

async function showMonth() {
  const month = chosenMonth();
  const step = await fetched("step", `month=${month}`);
  if (!step) return false;
  for (const part of step.querySelectorAll("[data-part]")) {
    atlas.querySelector(`[data-part=${part.dataset.part}]`).replaceChildren(...part.childNodes);
  }
  slider.setAttribute("aria-valuetext", atlas.querySelector(".caption").textContent);
  draw();
  asked.delete("ended");
  remember("month", month);
  showRegion();
  return true;
}

function stop() {
  playing = null;
  play.textContent = "Play";
}

async function playOn() {
  const run = Symbol();
  playing = run;
  play.textContent = "Pause";
  if (slider.value === slider.max) slider.value = 0;
  else slider.stepUp();
  while (playing === run) {
    const [shown] = await Promise.all([showMonth(), new Promise((resolve) => setTimeout(resolve, BEAT))]);
    if (playing !== run) return;
    if (shown && slider.value !== slider.max) slider.stepUp();
    else stop();
  }
}

// While the slider is dragged, one month is fetched at a time, and then the one that it has reached.
let catchingUp = false;
async function followSlider() {
  stop();
  if (catchingUp) return;
  catchingUp = true;
  let shown;
  while (shown !== slider.value) {
    shown = slider.value;
    await showMonth();
  }
  catchingUp = false;
}

slider.addEventListener("input", followSlider);
slider.addEventListener("pointerup", () => slider.blur()); // a field with the focus holds back the live refresh
play.addEventListener("click", () => (playing ? stop() : playOn()));
document.addEventListener("refreshed", () => {
  fitSlider();
  if (!playing && !asked.has("ended")) showMonth();
});

atlas.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.zoom) zoom(Number(button.dataset.zoom));
  if (button?.dataset.months) {
    slider.stepUp(Number(button.dataset.months));
    followSlider();
  }
  const link = event.target.closest(".plate a, [data-opens], [data-closes]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const isOnTheMap = plate.contains(link);
  if (isOnTheMap) frame.focus({ preventScroll: true });
  if (isOnTheMap && travelled > SLIP) return;
  choose(new URL(link.getAttribute("href"), location).searchParams.get("region"), { focus: !isOnTheMap });
});

document.getElementById("map-form").hidden = true;
for (const control of atlas.querySelectorAll(".player, .zoom, #map-help span")) control.hidden = false;
frame.tabIndex = 0;
new ResizeObserver(draw).observe(plate);
fitSlider();
outlineTheChosen();
