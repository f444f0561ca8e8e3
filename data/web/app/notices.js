// Passing words: for the eye, and for a screen reader.

import { byId, h } from "./dom.js";

const TOAST_MS = 4500;

/** @param {HTMLElement} parent @param {HTMLElement} child @param {number} most */
function push(parent, child, most) {
  parent.append(child);
  if (parent.childElementCount > most) parent.firstElementChild?.remove();
}

/** @param {string} text */
export function speak(text) {
  push(byId("spoken"), h("p", {}, text), 20);
}

/** News of the last screen would cover the next one. A refusal stays. */
export function clearToasts() {
  byId("toasts").querySelector(".toast-plain")?.remove();
}

/** @param {string} text @param {"bad" | "plain"} [tone] */
export function toast(text, tone = "plain") {
  const note = h("p", { class: `toast toast-${tone}` }, h("span", {}, text));
  push(byId("toasts"), note, 1);
  setTimeout(() => note.remove(), TOAST_MS);
  speak(text);
}
