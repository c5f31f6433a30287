// Talks to the server, which keeps the draft and writes the panel beside the board.

/** @import { Hand } from "./types.js" */

import { find } from "./ground.js";

const PATIENCE = 20_000;
export const RETRY = 4_000;
const AWAY = "The server is not answering.";
const board = find("#board");
const panel = find("#board-panel");
const undoButton = find("[data-undo]");
const address = new URLSearchParams(location.search);
/** What asks for the same hand again. */
let way = new URLSearchParams([...address].filter(([name]) => ["way", "power", "phase"].includes(name)));
/** @type {Hand | null} */
let hand = null;
/** @type {string[]} */
let undos = [];
/** @type {Map<string, string>} */
const typed = new Map();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;
/** @type {(hand: Hand) => void} */
let onHand = () => {};
let at = address.get("at") ?? "";

/** @param {string} words @param {boolean} [isTrouble] */
export function say(words, isTrouble = false) {
  find("#board-says").textContent = words;
  find("#board-says").classList.toggle("trouble", isTrouble);
}

/** Answers null if the server does not, and false if it has no such thing. @param {string} part @param {URLSearchParams} query @param {RequestInit} [options] */
export async function fetched(part, query, options) {
  if (address.get("ground") === "ours") query.set("ground", "ours");
  if ("screen" in board.dataset) query.set("screen", "");
  const sending = { redirect: /** @type {const} */ ("error"), signal: AbortSignal.timeout(PATIENCE), ...options };
  const answer = await fetch(`${board.dataset.url}${part}/?${query}`, sending).catch(() => null);
  if (answer?.ok && find("#board-says").textContent === AWAY) say("");
  if (answer?.ok) return answer;
  if (answer?.status === 404 && part === "scene") return false;
  say(options ? "That was not saved: the server did not take it. Try again." : AWAY, true);
  return null;
}

/** Keeps the focus, what is open, and what has been typed but not sent. @param {string} html */
function showPanel(html) {
  const focused = panel.contains(document.activeElement) ? document.activeElement?.id : null;
  const open = [...panel.querySelectorAll("details[open]")].map(({ id }) => id);
  panel.innerHTML = html;
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  for (const input of panel.querySelectorAll("input")) if (typed.has(input.id)) input.value = typed.get(input.id) ?? "";
  if (focused !== null) (document.getElementById(focused ?? "") ?? find("#board-map")).focus({ preventScroll: true });
}

/** Requests go one at a time, so that each gesture starts from the last. @param {() => Promise<unknown>} request */
function inTurn(request) {
  queue = queue.then(request);
  return queue;
}

/** @param {RequestInit} [options] @returns {Promise<Hand | null>} */
async function fetchHand(options) {
  const answer = await fetched("hand", new URLSearchParams([...way, ["at", at]]), options);
  return answer ? answer.json().catch(() => null) : null;
}

/** @param {Hand} fresh */
function take(fresh) {
  if (hand && fresh.month !== hand.month) undos = [];
  hand = fresh;
  undoButton.hidden = !undos.length;
  showPanel(fresh.panel);
  onHand(fresh);
}

const ask = () => inTurn(() => fetchHand().then((fresh) => fresh && take(fresh)));

/** Takes news from elsewhere, unless that would take away a question that he is answering. */
export function catchUp() {
  return inTurn(async () => {
    const fresh = await fetchHand();
    if (!fresh) return setTimeout(catchUp, RETRY);
    const hasChanged = fresh.seq !== hand?.seq || fresh.draft !== hand.draft;
    if (hasChanged && !panel.querySelector("#offer")) take(fresh);
  });
}

/** @param {URLSearchParams} gesture */
async function post(gesture) {
  const isUndo = gesture.get("gesture") === "undo";
  if (isUndo) gesture.set("undo", undos.at(-1) ?? "");
  gesture.set("month", hand?.month ?? "");
  gesture.set("expected_seq", String(hand?.seq));
  const fresh = await fetchHand({ method: "POST", headers: { "X-CSRFToken": hand?.token ?? "" }, body: gesture });
  if (!fresh) return hand && onHand(hand); // which puts a dragged stack back
  if (isUndo) undos.pop();
  if (fresh.undo) undos.push(fresh.undo);
  at = fresh.at;
  say(fresh.said, fresh.refused);
  take(fresh);
  if (panel.querySelector("#offer")) find("#offer :is(input[required], button[name])").focus();
}

/** @param {number} more */
function countGestures(more) {
  waiting += more;
  panel.ariaBusy = String(waiting > 0);
}

/** @param {string[][]} fields */
export function send(fields) {
  countGestures(1);
  return inTurn(() => post(new URLSearchParams(fields))).then(() => countGestures(-1));
}

/** @param {string} site */
export function turnTo(site) {
  at = site;
  return ask().then(() => find("#board-side").scrollTo({ top: 0 }));
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} submitter */
function fieldsOf(form, submitter) {
  const fields = [...new FormData(form, submitter)].map(([name, value]) => [name, String(value)]);
  return form.dataset.gesture ? [["gesture", form.dataset.gesture], ...fields] : fields;
}

/** @param {(hand: Hand) => void} shows @param {(id: string, name: string) => void} takes */
export function listenToPanel(shows, takes) {
  onHand = shows;
  panel.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const isGesture = "gesture" in form.dataset;
    for (const { id } of form.elements) typed.delete(id);
    if (isGesture) send(fieldsOf(form, event.submitter));
    // While a gesture is on its way, the confirmation lacks it.
    if (isGesture || waiting) event.preventDefault();
  });
  panel.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.type === "text") typed.set(target.id, target.value);
  });
  panel.addEventListener("change", (event) => {
    const { form, name } = /** @type {HTMLInputElement} */ (event.target);
    if (form && "atOnce" in form.dataset) send([...fieldsOf(form, null), ["changed", name]]);
  });
  panel.addEventListener("click", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (target.dataset.takes) takes(target.dataset.takes, target.textContent);
    if (!(target instanceof HTMLAnchorElement && "hand" in target.dataset)) return;
    event.preventDefault();
    if (target.search) {
      way = new URLSearchParams(target.search);
      undos = [];
    }
    ask();
  });
  undoButton.addEventListener("click", () => send([["gesture", "undo"]]));
  addEventListener("focus", catchUp); // the turn's page may have changed the draft
  addEventListener("pageshow", (event) => event.persisted && catchUp());
  return ask();
}
