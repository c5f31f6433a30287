// A pile fanned out at the foot of the board. The counters that are pressed are in hand, and go with the next tap.

/** @import { Counter, Site } from "./types.js" */

import { details, face, TROOPS } from "./counters.js";
import { element, find } from "./ground.js";
import { ring } from "./layout.js";

const fan = find("#board-fan");
/** @type {Set<string>} */
export const held = new Set();
export let openAt = "";

/** Chooses what a hand would pick up: the troops with their leaders, or else the fleets. @param {Counter[]} counters @param {string[]} movable */
export function usually(counters, movable) {
  const free = counters.filter((each) => movable.includes(each.id));
  const troops = free.filter((each) => TROOPS.includes(each.kind));
  const fleets = free.filter((each) => each.kind === "fleet");
  const leaders = free.filter((each) => each.kind === "leader");
  const hasAnArmy = counters.some((each) => TROOPS.includes(each.kind));
  if (troops.length) return [...troops, ...leaders];
  if (fleets.length) return hasAnArmy ? fleets : [...fleets, ...leaders];
  return free;
}

function hint() {
  const hasChoice = fan.querySelectorAll("[aria-pressed]").length > 1;
  const split = hasChoice ? " Untick what stays." : "";
  find("#board-fan .quiet").textContent = held.size ? `Tap a place.${split}` : "";
  find("#board-stage").classList.toggle("holding", held.size > 0);
}

/** @param {Counter} counter @param {boolean} movable @param {number} index */
function card(counter, movable, index) {
  const name = counter.count > 1 ? `${counter.count} ${counter.name}` : counter.name;
  const drawn = element(movable ? "button" : "span", "card", face([counter]), element("span", "", name));
  drawn.firstElementChild?.setAttribute("aria-hidden", "true");
  drawn.append(element("small", "", details(counter)));
  drawn.style.setProperty("--index", String(index));
  if (movable) {
    drawn.ariaPressed = String(held.has(counter.id));
    drawn.addEventListener("click", () => {
      if (!held.delete(counter.id)) held.add(counter.id);
      drawn.ariaPressed = String(held.has(counter.id));
      hint();
    });
  }
  return element("li", "", drawn);
}

/** @param {Site} site @param {Counter[]} counters @param {string[]} movable @param {string[]} taken */
export function openFan(site, counters, movable, taken) {
  closeFan();
  openAt = site.key;
  for (const id of taken) held.add(id);
  find("#board-fan strong").textContent = site.name;
  find("#board-fan ul").replaceChildren(...counters.map((each, at) => card(each, movable.includes(each.id), at)));
  fan.hidden = false;
  ring(site.key);
  hint();
}

export function closeFan() {
  if (fan.contains(document.activeElement)) find("#board-map").focus({ preventScroll: true });
  held.clear();
  openAt = "";
  fan.hidden = true;
  ring("");
  hint();
}

find("#board-fan .close").addEventListener("click", closeFan);
