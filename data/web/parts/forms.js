// Buttons, fields and forms.

import { h } from "../app/dom.js";
import { capital } from "../app/format.js";
import { icon } from "./icons.js";

/** @import { Attributes, Child } from "../app/dom.js" */
/** @import { Game } from "../protocol.js" */

/**
 * A handler that ignores a second press while the first is being carried out.
 * @param {() => unknown} action
 */
function oneAtATime(action) {
  let working = false;
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (working) return;
    working = true;
    try {
      await action();
    } finally {
      working = false;
    }
  };
}

/** @param {Child | Child[]} label @param {() => unknown} action @param {Attributes} [attributes] */
export function button(label, action, attributes = {}) {
  return h("button", { type: "button", onclick: oneAtATime(action), ...attributes }, label);
}

/** @param {Parameters<typeof icon>[0]} picture @param {string} label @param {() => unknown} action */
export function iconButton(picture, label, action) {
  return button(icon(picture), action, { class: "icon-button", "aria-label": label, title: label });
}

/** @param {Child | Child[]} label @param {string} to @param {Attributes} [attributes] */
export function linkButton(label, to, attributes = {}) {
  return h("a", { href: `#${to}`, class: "link-button", ...attributes }, label);
}

/** @param {() => unknown} action @param {Attributes} attributes @param {(Child | Child[])[]} children */
export function form(action, attributes, ...children) {
  return h(
    "form",
    { class: "stack", method: "post", onsubmit: oneAtATime(action), ...attributes },
    ...children,
  );
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** @param {number | ""} value @param {Attributes} [attributes] */
export function numberInput(value, attributes = {}) {
  return h("input", { type: "number", inputmode: "numeric", min: 0, value, ...attributes });
}

/** @param {string} label @param {boolean} checked @param {(on: boolean) => unknown} [changed] */
export function toggle(label, checked, changed) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => changed?.(input.checked));
  return { input, row: h("label", { class: "toggle" }, h("span", {}, label), input) };
}

/** @param {HTMLSelectElement} select @param {[value: string, label: string][]} choices @param {string} chosen */
export function offer(select, choices, chosen) {
  select.replaceChildren(
    ...choices.map(([value, label]) => h("option", { value, selected: value === chosen }, capital(label))),
  );
  return select;
}

/** @param {Game[]} games @returns {[string, string][]} */
export const gameChoices = (games) => games.map((game) => [game.variant, game.title]);

/** It has hold'em until the room's own list comes. */
export const gameSelect = () => offer(h("select"), [["holdem", "Texas hold'em"]], "holdem");
