// How the casino looks and sounds in this browser. `decor-changed` is dispatched on the document.

import { chosen } from "./choices.js";

export { dealMs } from "./choices.js";
export const rightClickPresses = () => chosen("rightClick") === "on";
export const showsHints = () => chosen("hints") === "on";

export function openPreferences() {}
export function openAbout() {}
/** The splash picture and the start-up sound, as a machine is switched on. @param {HTMLElement} _floor */
export function switchOn(_floor) {}
/** Silent if dealing is instant. */
export function playCardClick() {}
/** @param {number} _units won */
export function playWin(_units) {}
