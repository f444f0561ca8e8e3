// How the casino looks and sounds in this browser. `decor-changed` is dispatched on the document.

import { chosen } from "./choices.js";
import { refreshSite } from "./site.js";
import { playStart } from "./sounds.js";
import { showSplash } from "./splash.js";

export { openAbout } from "./about.js";
export { dealMs } from "./choices.js";
export { openPreferences } from "./preferences.js";
export { playCardClick, playWin } from "./sounds.js";

export const rightClickPresses = () => chosen("rightClick") === "on";
export const showsHints = () => chosen("hints") === "on";

/** The splash picture and the start-up sound, as a machine is switched on. @param {HTMLElement} floor */
export function switchOn(floor) {
  showSplash(floor);
  void refreshSite();
  playStart();
}
