// What the hall and Replay both need.

import { h } from "../app/dom.js";
import { counted } from "../app/format.js";
import { room } from "../app/room.js";
import { showCards } from "../table/card-row.js";

/** @param {string[]} cards @param {string[]} [wild] */
export function cardRow(cards, wild) {
  const row = h("div", { class: "card-row" });
  showCards(row, cards, { wild });
  return row;
}

/** @param {number} amount @param {boolean} practice */
export const money = (amount, practice) => counted(amount, practice ? "practice credit" : "chip");

/** @param {number} seconds since 1970 */
export const dated = (seconds) =>
  new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** The path to the player's machine, if they have one. A machine that they only watch is not theirs. */
export function ownMachine() {
  const views = [...room.views.values()];
  const own = views.find(
    (view) => view.game === "video" && "player" in view && view.player === room.me?.name,
  );
  return own && `/table/${own.table}`;
}
