// The dialog that Preferences and About come in.

import { h } from "../app/dom.js";
import { button } from "../parts/forms.js";

/** @param {string} title @param {string} kind its class @param {Node[]} children */
export function openSheet(title, kind, ...children) {
  const head = h("div", { class: "sheet-head" }, h("h2", {}, title));
  const dialog = h("dialog", { class: `decor-sheet ${kind}`, "aria-label": title }, head, children);
  head.append(button("Done", () => dialog.close(), { class: "primary" }));
  dialog.addEventListener("keydown", (event) => event.stopPropagation()); // D mustn't deal behind it.
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
