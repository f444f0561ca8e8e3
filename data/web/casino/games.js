// The hall's machines and tables.

import { h } from "../app/dom.js";
import { capital, count } from "../app/format.js";
import { act } from "../app/requests.js";
import { room } from "../app/room.js";
import { button, linkButton } from "../parts/forms.js";
import { cardRow } from "./shared.js";

/** @import { HallMachine, HallTable } from "./wire.js" */

/** @param {HallMachine} machine @param {(practice: boolean) => unknown} play */
export function cabinet(machine, play) {
  const { name, percent, jackpot } = machine;
  const sign = cardRow(machine.sample, machine.wild_cards);
  sign.ariaHidden = "true";
  return h(
    "li",
    { class: "cabinet" },
    h("h3", {}, name),
    h(
      "div",
      { class: "cabinet-glass" },
      sign,
      h(
        "p",
        { class: "cabinet-return" },
        percent === null ? "Working it out…" : [h("b", {}, `${percent.toFixed(4)}%`), " return"],
      ),
      h("p", {}, capital(machine.wild || "no wild cards")),
      h(
        "p",
        {},
        `${machine.top_line} `,
        h("b", {}, jackpot === null ? `${count(machine.top_pay)} units` : `jackpot ${count(jackpot)}`),
      ),
    ),
    h(
      "div",
      { class: "buttons" },
      machine.for_chips.length > 0 &&
        button("Play", () => play(false), { class: "primary", "aria-label": `Play ${name} for chips` }),
      button(machine.for_chips.length ? "Practice" : "Practice only", () => play(true), {
        "aria-label": `Practice${machine.for_chips.length ? "" : " only"} at ${name}`,
      }),
    ),
  );
}

/** @param {HallTable} table */
export function pitTable({ table, title, about, min_bet, max_bet, seats, players }) {
  const limits = max_bet === null ? `from ${count(min_bet)}` : `${count(min_bet)} to ${count(max_bet)}`;
  const stools = Array.from({ length: seats }, (_, at) => h("i", { class: at < players.length && "taken" }));
  const ways = room.views.has(table)
    ? [linkButton("Return", `/table/${table}`, { "aria-label": `Return to table ${table}` })]
    : [
        players.length < seats &&
          button("Sit down", () => act(`join ${table}`), {
            class: "primary",
            "aria-label": `Sit down at table ${table}`,
          }),
        players.length > 0 &&
          button("Watch", () => act(`watch ${table}`), { "aria-label": `Watch table ${table}` }),
      ];
  return h(
    "li",
    { class: "pit-table" },
    h("div", { class: "pit-felt" }, h("h3", {}, title), h("p", {}, about), h("b", {}, `Bets ${limits}`)),
    h("div", { class: "stools", "aria-hidden": "true" }, stools),
    h(
      "p",
      { class: "note" },
      `Table ${table} · `,
      players.length ? `${players.join(", ")} (${players.length} of ${seats})` : `${seats} seats free`,
    ),
    h("div", { class: "buttons" }, ways),
  );
}
