// The pieces that screens are laid out with.

import { h } from "../app/dom.js";
import { signed } from "../app/format.js";

/** @import { Child } from "../app/dom.js" */

/** @param {string} title @param {(Child | Child[])[]} children */
export function panel(title, ...children) {
  return h("section", { class: "panel stack" }, h("h2", {}, title), ...children);
}

/** @param {Child} title @param {Child[]} actions */
export function heading(title, ...actions) {
  return h("div", { class: "heading" }, h("h1", {}, title), h("div", { class: "row" }, actions));
}

/** @param {Child[]} children */
export const column = (...children) => h("div", { class: "stack wide-gap" }, children);

/** @param {Child[]} children */
export const columns = (...children) => h("div", { class: "columns" }, children);

/** @param {Child} text */
export const note = (text) => h("p", { class: "note" }, text);

/** @param {HTMLElement[]} items @param {string} otherwise */
export function list(items, otherwise) {
  return items.length ? h("ul", { class: "items" }, items) : note(otherwise);
}

/** @param {Child} title @param {Child} about @param {Child[]} actions */
export function item(title, about, ...actions) {
  const words = h("div", { class: "item-words" }, h("b", {}, title), about && h("small", {}, about));
  return h("li", {}, words, h("div", { class: "row" }, actions));
}

/** @param {number} chips */
export function net(chips) {
  return h("span", { class: `net ${chips > 0 ? "net-up" : chips < 0 ? "net-down" : ""}` }, signed(chips));
}

/** @param {[label: string, value: Child][]} pairs */
export function figures(pairs) {
  const entries = pairs.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value)));
  return h("dl", { class: "figures" }, entries);
}

/** Each row is named by its first cell. @param {string[]} heads @param {Child[][]} rows */
export function grid(heads, rows) {
  const head = heads.map((text) => h("th", { scope: "col" }, text));
  const body = rows.map(([name, ...cells]) =>
    h("tr", {}, h("th", { scope: "row" }, name), ...cells.map((cell) => h("td", {}, cell))),
  );
  return h("table", { class: "grid" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
}
