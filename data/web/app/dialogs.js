// Questions, in the browser's own modal dialog.

import { field } from "../parts/forms.js";
import { h } from "./dom.js";

/** @param {string} question @param {string} yes @param {Node} body @returns {Promise<boolean>} */
function show(question, yes, body) {
  const dialog = h("dialog", { class: "panel question", "aria-label": question });
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const buttons = h(
    "div",
    { class: "row end" },
    cancel,
    h("button", { class: "primary", value: "yes" }, yes),
  );
  dialog.append(h("form", { method: "dialog", class: "stack" }, body, buttons));
  dialog.addEventListener("keydown", (event) => event.stopPropagation()); // F mustn't fold behind it.
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

/** @param {string} question @param {string} yes the button's label */
export function confirm(question, yes) {
  return show(question, yes, h("p", {}, question));
}

/** Undefined if it is cancelled. @param {string} label @param {boolean} [secret] */
export async function askText(label, secret = false) {
  const input = h("input", { type: secret ? "password" : "text", autocapitalize: "none" });
  input.autocomplete = !secret ? "off" : /^old/i.test(label) ? "current-password" : "new-password";
  return (await show(label, "OK", field(label, input))) ? input.value : undefined;
}
