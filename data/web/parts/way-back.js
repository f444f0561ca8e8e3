// A guest's personal code.

import { h } from "../app/dom.js";
import { room } from "../app/room.js";
import { field } from "./forms.js";
import { note } from "./layout.js";

export function wayBack() {
  const code = room.me?.personal_code;
  if (!code) return [];
  const input = h("input", { readonly: true, value: code });
  input.addEventListener("focus", () => input.select());
  return [
    field("Your personal code", input),
    note('Keep it to yourself. On another device, choose "Use a code", and it brings you back to your seat.'),
  ];
}
