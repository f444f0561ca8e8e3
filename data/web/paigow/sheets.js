// What opens over the table: its rules and pay tables, and another player's round.

import { h } from "../app/dom.js";
import { capital, count } from "../app/format.js";
import { grid, note } from "../parts/layout.js";
import { fateTag } from "./bets.js";
import { HandPair } from "./hands.js";

/** @import { Child } from "../app/dom.js" */
/** @import { PaiGowView, Payout, PayTable, Seat } from "./wire.js" */

/** @param {string} title @param {(Child | Child[])[]} children */
function openSheet(title, ...children) {
  const dialog = h("dialog", { class: "panel pg-sheet", "aria-label": title });
  const close = h("button", { type: "button", onclick: () => dialog.close() }, "Close");
  dialog.append(
    h("header", {}, h("h2", {}, title), close),
    h("div", { class: "stack", tabindex: 0, role: "group", "aria-label": title }, ...children),
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {PayTable} table */
function payTable({ title, note: about, lines }) {
  const envy = lines.some((line) => line.envy);
  const rows = lines.map((line) => [
    capital(line.name),
    `${count(line.odds)} to 1`,
    ...(envy ? [line.envy || ""] : []),
  ]);
  return [h("h3", {}, title), note(about), grid(["Hand", "Pays", ...(envy ? ["Envy"] : [])], rows)];
}

/** @param {PaiGowView} view */
export function openPayTables({ title, terms }) {
  const rules = terms.rules.map((rule) => h("li", {}, rule));
  openSheet(title, h("ul", {}, rules), terms.pay_tables.flatMap(payTable));
}

/** @param {Payout} payout */
export const payoutLine = ({ label, stake, net, reason }) =>
  h("li", {}, fateTag(net), h("span", {}, h("b", {}, label, stake > 0 && ` ${count(stake)}`), `: ${reason}`));

/** @param {Seat} seat */
export function openSeat({ name, status, staked, hands, result }) {
  const pair = new HandPair(`${name}'s`);
  pair.show(hands, false, result);
  openSheet(
    name,
    note(`${capital(status)}${staked ? `, with ${count(staked)} bet` : ""}.`),
    result && [
      h("h3", {}, "Last round"),
      pair.element,
      h("ul", { class: "pg-paid" }, result.payouts.map(payoutLine)),
    ],
  );
}
