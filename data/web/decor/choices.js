// What this browser keeps of the casino's look and sound. Styles read it from attributes of <html>.

import { capital } from "../app/format.js";
import { keep, recall } from "../app/storage.js";

/** Each is drawn in floors.css. */
const FLOORS = [
  ...["royal", "midnight", "teal", "baize", "forest", "olive", "claret", "crimson"],
  ...["plum", "walnut", "slate", "onyx", "silver", "ivory", "sky", "gold"],
];

/** The choices that are one of a few, with the label of each value. */
export const OPTIONS = {
  floor: Object.fromEntries(FLOORS.map((name) => [name, capital(name)])),
  size: { fit: "Fitted", small: "Small", medium: "Medium", large: "Large", huge: "Huge" },
  speed: { instant: "Instant", fast: "Fast", steady: "Steady", slow: "Slow" },
  sounds: { all: "All", clicks: "Clicks only", none: "None" },
  smallWin: { fixed: "Fixed", random: "Random" },
  rightClick: { on: "On", off: "Off" },
  hints: { on: "On", off: "Off" },
};

export const USUAL = {
  floor: "royal",
  size: "fit",
  speed: "fast",
  sounds: "all",
  smallWin: "fixed",
  rightClick: "on",
  hints: "on",
  volume: "70",
  back: "beacon",
  picture: "",
};

/** @typedef {keyof typeof USUAL} Choice */

/** @param {Choice} name */
export function chosen(name) {
  const kept = recall(`casino-${name}`);
  const options = /** @type {Partial<Record<Choice, object>>} */ (OPTIONS)[name];
  return kept && (!options || Object.hasOwn(options, kept)) ? kept : USUAL[name];
}

/** @param {Choice} name @param {string} value empty for the usual */
export function choose(name, value) {
  keep(`casino-${name}`, value);
  announce();
}

function announce() {
  const { dataset } = document.documentElement;
  dataset.floor = chosen("floor");
  dataset.cardSize = chosen("size");
  document.dispatchEvent(new Event("decor-changed"));
}

const DEAL_MS = new Map(Object.entries({ fast: 90, steady: 180, slow: 360 }));

/** The pause for each card. 0 is instant. */
export const dealMs = () => DEAL_MS.get(chosen("speed")) ?? 0;

addEventListener("storage", announce); // Another tab has chosen.
announce();
