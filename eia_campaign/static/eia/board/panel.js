// Talks to the server, which keeps the draft and writes the panel beside the board.

/** @import { Hand } from "./types.js" */

import { find } from "./ground.js";

const PATIENCE = 20_000;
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

/** Answers null, and says why, if the server does not. @param {string} part @param {URLSearchParams} query @param {RequestInit} [options] */
export async function fetched(part, query, options) {
  if (address.get("ground") === "ours") query.set("ground", "ours");
  if ("screen" in board.dataset) query.set("screen", "");
  const sending = { redirect: /** @type {const} */ ("error"), signal: AbortSignal.timeout(PATIENCE), ...options };
  const answer = await fetch(`${board.dataset.url}${part}/?${query}`, sending).catch(() => null);
  if (answer?.ok) return answer;
  say(options ? "That was not saved: the server did not take it. Try again." : "That could not be fetched.", true);
  return null;
}

/** @param {string} html */
function showPanel(html) {
  const focused = panel.contains(document.activeElement) ? document.activeElement?.id : null;
  const open = [...panel.querySelectorAll("details[open]")].map(({ id }) => id);
  panel.innerHTML = html;
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  if (focused !== null) (document.getElementById(focused ?? "") ?? find("#board-map")).focus({ preventScroll: true });
}

/** Requests go one at a time, so that each gesture starts from the last. @param {URLSearchParams} [gesture] @param {boolean} [quietly] */
function ask(gesture, quietly = false) {
  waiting += 1;
  panel.ariaBusy = "true";
  queue = queue.then(async () => {
    if (gesture?.get("gesture") === "undo") gesture.set("undo", undos.pop() ?? "");
    gesture?.set("month", hand?.month ?? "");
    gesture?.set("expected_seq", String(hand?.seq));
    const options = gesture && { method: "POST", headers: { "X-CSRFToken": hand?.token ?? "" }, body: gesture };
    const answer = await fetched("hand", new URLSearchParams([...way, ["at", at]]), options);
    /** @type {Hand | null} */
    const fresh = (await answer?.json().catch(() => null)) ?? null;
    if (fresh) take(fresh, Boolean(gesture), quietly);
    if (hand) onHand(hand); // after a failure, this puts a dragged stack back
    waiting -= 1;
    panel.ariaBusy = String(waiting > 0);
  });
  return queue;
}

/** @param {Hand} fresh @param {boolean} isAnswer @param {boolean} quietly */
function take(fresh, isAnswer, quietly) {
  // News from elsewhere must not take away a question that he is answering, or a list that he has open.
  if (quietly && panel.querySelector("#offer, input:focus, select:focus")) return;
  if (hand && fresh.month !== hand.month) undos = [];
  hand = fresh;
  if (isAnswer) at = fresh.at;
  if (isAnswer) say(fresh.said, fresh.refused);
  if (fresh.undo) undos.push(fresh.undo);
  undoButton.hidden = !undos.length;
  showPanel(fresh.panel);
  if (isAnswer && panel.querySelector("#offer")) find("#offer :is(input[required], button[name])").focus();
}

/** @param {string[][]} fields */
export const send = (fields) => ask(new URLSearchParams(fields));

export const catchUp = () => ask(undefined, true);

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
    if (isGesture) send(fieldsOf(form, event.submitter));
    // While a gesture is on its way, the confirmation lacks it.
    if (isGesture || waiting) event.preventDefault();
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
    way = new URLSearchParams(target.search);
    undos = [];
    ask();
  });
  undoButton.addEventListener("click", () => send([["gesture", "undo"]]));
  addEventListener("focus", catchUp); // the turn's page may have changed the draft
  addEventListener("pageshow", (event) => event.persisted && catchUp());
  return ask();
}
