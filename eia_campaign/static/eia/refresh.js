// Keeps an open page up to date: if the log has grown or a letter has come, it has htmx morph the page into a fresh one.
//
// Morphing leaves elements in place, so the focus, typed text, open details and the scroll position survive. It tells
// elements apart by id. So give an id to every field and every <details>, and to anything whose siblings come and go.
// A form with `hx-morph-skip` is left wholly alone, so the page goes on refreshing while someone types in it.

const LONGEST_PAUSE = 60_000; // milliseconds
const TIMEOUT = 20_000;

const main = document.getElementById("main");
const pulse = document.getElementById("pulse");
// Such a part, as the board is, fetches its own news when the page has been refreshed.
const LIVE = "[data-live]";
const PAUSE = main.querySelector(LIVE) ? 2_000 : 5_000;

let { seen, letters } = pulse.dataset;
let pause = PAUSE;
let timer;
let asking = false;
let pressing = false;

function isFilledIn(field) {
  if (field.matches("select")) {
    const options = [...field.options];
    const initial = options.find((option) => option.defaultSelected) ?? options[0];
    return field.selectedOptions[0] !== initial;
  }
  if (field.matches("[type=checkbox], [type=radio]")) return field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue;
}

function readerIsBusy() {
  if (main.querySelector(LIVE)) return false;
  const field = document.activeElement;
  const typing = field.matches("main :is(input, select, textarea):not([readonly], form[hx-morph-skip] *)");
  const selection = getSelection();
  const selecting = !selection.isCollapsed && main.contains(selection.anchorNode);
  return pressing || typing || selecting;
}

// Shows the fresh page. Answers false, and changes nothing, if it has no place for something that has been filled in.
async function morphInto(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const freshPulse = { ...fresh.getElementById("pulse").dataset };
  const fields = [...main.querySelectorAll("input, select, textarea")].filter((field) => !field.closest(LIVE));
  if (fields.some((field) => isFilledIn(field) && !fresh.getElementById(field.id))) return false;

  for (const field of fields) field.toggleAttribute("hx-morph-skip", isFilledIn(field));
  document.dispatchEvent(new Event("refreshing"));
  await htmx.swap({
    text: html,
    target: main,
    select: "#main",
    swap: "outerMorph",
    selectOOB: "#dateline,#bottom-bar",
  });
  ({ seen, letters } = freshPulse);
  document.dispatchEvent(new Event("refreshed"));
  return true;
}

function get(url) {
  return fetch(url, {
    redirect: "manual",
    cache: "no-store",
    headers: { "X-Refresh": "1" },
    signal: AbortSignal.timeout(TIMEOUT),
  });
}

function askForNews() {
  const query = new URLSearchParams({ seen });
  if (letters) query.set("letters", letters); // a letter writes no entry
  const clock = main.querySelector("[data-stirs]");
  if (clock) query.set("stirs", clock.dataset.stirs); // saying that one is ready writes no entry
  return get(`${pulse.dataset.url}?${query}`);
}

function troubleWith(answer) {
  if (answer.type === "opaqueredirect") return "out";
  return [403, 404].includes(answer.status) ? "gone" : "away";
}

// Answers the `data-says` of the notice that the reader should see, or "" for none.
async function catchUp() {
  const news = await askForNews();
  if (news.status === 204) return "";
  if (!news.ok) return troubleWith(news);
  if (readerIsBusy()) return "held";

  const page = await get(location.href);
  if (!page.ok) return troubleWith(page);
  const html = await page.text();
  if (readerIsBusy()) return "held";
  const shown = await morphInto(html);
  return shown ? "" : "held";
}

async function poll() {
  clearTimeout(timer);
  if (document.hidden || asking) return;
  asking = true;
  const trouble = await catchUp().catch(() => "away");
  asking = false;
  for (const notice of pulse.children) notice.hidden = notice.dataset.says !== trouble;
  const failed = trouble !== "" && trouble !== "held";
  pause = failed ? Math.min(pause * 2, LONGEST_PAUSE) : PAUSE;
  timer = setTimeout(poll, pause);
}

addEventListener("pointerdown", () => (pressing = true));
for (const name of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(name, () => (pressing = false));
document.addEventListener("visibilitychange", poll);
addEventListener("online", poll);
timer = setTimeout(poll, pause);
