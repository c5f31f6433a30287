// The face of a counter, and of a stack.

/** @import { Counter, Stack } from "./types.js" */

import { element, opening } from "./ground.js";

// A stack shows the first of these that it has.
const KINDS = ["corps", "cossacks", "guerrillas", "fleet", "leader", "garrison", "depots", "hulks"];
export const TROOPS = ["corps", "cossacks", "guerrillas"];
export const LESSER = ["garrison", "depots", "hulks"];

/** @param {Counter} one @param {Counter} other */
export const byKind = (one, other) => KINDS.indexOf(one.kind) - KINDS.indexOf(other.kind);

/** @param {string} kind */
export function sign(kind) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const use = document.createElementNS("http://www.w3.org/2000/svg", "use");
  use.setAttribute("href", `#sign-${kind}`);
  svg.append(use);
  return svg;
}

/** @param {HTMLElement} target @param {string} power */
export function paint(target, power) {
  target.style.setProperty("--colour", opening.powers[power].colour);
  target.style.setProperty("--on-colour", opening.powers[power].ink);
  return target;
}

/** Draws counters of one power and kind as one. @param {Counter[]} alike */
export function face(alike) {
  const [top] = alike;
  const count = alike.reduce((sum, each) => sum + each.count, 0);
  const size = alike.reduce((sum, each) => sum + (each.size ?? 0), 0);
  const identity = alike.length === 1 ? top.identity || top.minor?.slice(0, 3) : "";
  const strength = size && !["depots", "cossacks"].includes(top.kind) ? String(size) : "";
  const drawn = element(
    "span",
    `face ${top.kind}`,
    element("b", "code", opening.powers[top.power].code),
    sign(top.kind),
  );
  if (identity) drawn.append(element("b", "identity", identity));
  if (strength) drawn.append(element("b", "strength", strength));
  if (count > 1) drawn.append(element("b", "count", `×${count}`));
  drawn.classList.toggle("several", count > 1);
  drawn.classList.toggle("planned", Boolean(top.planned));
  return paint(drawn, top.power);
}

/** Draws a stack's chief kind, with a small sign for each other kind. @param {Stack} stack */
export function stackFace({ counters, power }) {
  const [chief, ...others] = new Set(counters.map((each) => each.kind));
  const drawn = element("span", "faces", face(counters.filter((each) => each.kind === chief)));
  if (others.length) drawn.append(paint(element("span", "pips", ...others.map(sign)), power));
  return drawn;
}

/** @param {Counter} counter */
export function details(counter) {
  const holds = counter.kind === "depots" ? "" : counter.holds;
  return [holds, counter.stance, counter.planned ? "planned" : ""].filter(Boolean).join(", ");
}

/** @param {Stack} stack */
export function stackTold({ site, power, counters }) {
  const told = counters.map((each) => [each.count > 1 ? each.count : "", each.name, details(each)].join(" ").trim());
  return `${opening.powers[power].name} at ${site.name}: ${told.join("; ")}`;
}
