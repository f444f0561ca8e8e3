// The choices that this browser keeps. Styles and sounds read them from attributes of <html>.

import { keep, recall } from "./storage.js";

/** @typedef {"deck" | "sound" | "motion"} Preference */

/** @param {Preference} name @param {string} value empty for the usual */
export function prefer(name, value) {
  keep(name, value);
  applyPreferences();
}

export function applyPreferences() {
  const { dataset } = document.documentElement;
  for (const name of ["deck", "sound", "motion"]) {
    if (recall(name)) dataset[name] = recall(name);
    else delete dataset[name];
  }
}
