// Saves the turn's draft as its player works, and shows what the rows come to. The page works without this file.
// Whatever changes a box and then fires `input` on it is saved like typing.

const PAUSE = 600; // milliseconds after the last change
const RETRY = 5000;
const PATIENCE = 20000;
const NOT_KEPT = ["csrfmiddlewaretoken", "form_key", "upload", "remove_file"];

const form = document.getElementById("turn");
const { account, savesAt } = form.dataset;
const box = (name) => form.elements.namedItem(name);
const ownKeys = `eia-draft/${account}/`;
const campaignsKeys = `${ownKeys}${savesAt}`;
const monthsKeys = `${campaignsKeys}${box("month").value}/`;
const key = `${monthsKeys}${box("power").value}/${box("phase").value}`;

/** @type {string | null} What the server does not have yet, as a query string. */
let unsent = null;
/** It came from an earlier visit, so the boxes do not show it. */
let isFromEarlier = false;
let hasGoneAhead = false;
let state = "saved";
let queue = Promise.resolve();
let timer;

function say(now, message) {
  state = now;
  for (const line of form.querySelectorAll("[data-says]")) line.hidden = line.dataset.says !== now;
  if (message) form.querySelector(`[data-says=${now}]`).textContent = message;
}

function hold(draft) {
  unsent = draft;
  if (draft) localStorage.setItem(key, draft);
  else localStorage.removeItem(key);
}

/** Says which saved draft the unsent one replaces. With none, it replaces any. */
function replacing(mark) {
  box("draft_seen").value = mark;
  if (!unsent) return;
  const draft = new URLSearchParams(unsent);
  draft.set("draft_seen", mark);
  hold(draft.toString());
}

function typed() {
  const fields = [...new FormData(form)].filter(([name, value]) => value && !NOT_KEPT.includes(name));
  return new URLSearchParams(fields).toString();
}

async function post(draft) {
  const headers = { "X-CSRFToken": box("csrfmiddlewaretoken").value };
  const options = { method: "POST", headers, body: new URLSearchParams(draft), signal: AbortSignal.timeout(PATIENCE) };
  try {
    const response = await fetch(savesAt, options);
    if (response.redirected || response.status === 403) return { state: "out" };
    if (response.status === 404) return { state: "over" };
    if (response.status === 413) return { state: "refused", message: "Not saved: the draft is too long." };
    return response.ok ? await response.json() : { state: "away" };
  } catch {
    return { state: "away" };
  }
}

function show({ parts, proposed }) {
  for (const [id, html] of Object.entries(parts)) {
    const part = document.getElementById(id);
    if (part) part.innerHTML = html;
  }
  for (const [piece, words] of Object.entries(proposed)) {
    const food = box(`row-${piece}-food`);
    if (food && food.options[0].text !== words) food.options[0].text = words;
  }
}

async function send() {
  const draft = unsent;
  if (!draft) return;
  const answer = await post(draft);
  if (answer.state === "over" || (answer.state === "saved" && draft === unsent)) hold(null);
  if (answer.state === "away") saveIn(RETRY);
  if (answer.state === "saved") {
    if (isFromEarlier && answer.draft !== box("draft_seen").value) return reopen();
    replacing(answer.draft);
    show(answer);
    if (unsent) return; // he has typed on meanwhile
  }
  // What an earlier visit left for a turn that has moved on is no fault of this page.
  if (!(isFromEarlier && answer.state === "over")) say(answer.state, answer.message);
}

function save() {
  clearTimeout(timer);
  queue = queue.then(send);
  return queue;
}

function saveIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(save, delay);
}

function reopen() {
  const address = new URL(form.getAttribute("action"), location.href);
  address.hash = "";
  location.replace(address);
}

form.addEventListener("input", ({ target }) => {
  if (NOT_KEPT.includes(target.name)) return;
  isFromEarlier = false;
  if (state === "saved") say("saving");
  saveIn(PAUSE);
  hold(typed());
});

form.addEventListener("click", ({ target }) => {
  if (target.dataset.keeps === "this") {
    replacing("");
    save();
  }
  if (target.dataset.keeps === "other") {
    hold(null);
    reopen();
  }
});

// The draft goes first, so that a press without a connection leaves the player on his page with all that he typed.
form.addEventListener("submit", async (event) => {
  if (hasGoneAhead || (!unsent && navigator.onLine)) return;
  event.preventDefault();
  if (!unsent) hold(typed());
  await save();
  if (state === "away" || state === "out") return;
  hold(null);
  hasGoneAhead = true;
  form.requestSubmit(event.submitter);
  hasGoneAhead = false;
});

/** Shows what has been done on the board, or on another device, while this page had nothing of its own to save. */
async function catchUp() {
  await save();
  if (unsent || document.hidden) return;
  const seen = box("draft_seen").value;
  const turn = new URLSearchParams({ power: box("power").value, phase: box("phase").value });
  const saved = await fetch(`${savesAt}mark/?${turn}`)
    .then((response) => response.json())
    .catch(() => null);
  const hasFiles = [...form.querySelectorAll("[type=file]")].some((input) => input.files.length);
  const hasTypedSince = unsent || seen !== box("draft_seen").value;
  if (saved && saved.draft !== seen && !hasTypedSince && !hasFiles) reopen();
}

addEventListener("online", save);
addEventListener("focus", catchUp);
addEventListener("pageshow", (event) => event.persisted && catchUp());
document.addEventListener("visibilitychange", catchUp);

for (const name of Object.keys(localStorage)) {
  const isAnothers = name.startsWith("eia-draft/") && !name.startsWith(ownKeys);
  const isOld = name.startsWith(campaignsKeys) && !name.startsWith(monthsKeys);
  if (isAnothers || isOld) localStorage.removeItem(name);
}
unsent = localStorage.getItem(key);
isFromEarlier = Boolean(unsent);
save();
