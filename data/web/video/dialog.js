import { h } from "../app/dom.js";

/** @import { Child } from "../app/dom.js" */

/** @param {string} title @param {(Child | Child[])[]} body */
export function openDialog(title, ...body) {
  const dialog = h("dialog", { class: "panel question vp-dialog", "aria-label": title });
  const close = h("button", { type: "button", onclick: () => dialog.close() }, "Close");
  dialog.append(h("div", { class: "stack" }, h("header", {}, h("h2", {}, title), close), ...body));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
