// The trainer: what each hold of a hand is worth.

import { h } from "../app/dom.js";
import { count, counted } from "../app/format.js";
import { cardName } from "../table/card-art.js";
import { showCards } from "../table/card-row.js";
import { openDialog } from "./dialog.js";

/** @import { HoldValue, MachineView } from "./wire.js" */

/** @param {MachineView} view @param {HoldValue} hold */
function outcomesOf({ pay_table }, { outcomes, draws }) {
  const ends = pay_table.flatMap(({ name }, row) => (outcomes[row] ? `${name} ${count(outcomes[row])}` : []));
  const nothing = outcomes.reduce((left, number) => left - number, draws);
  if (nothing) ends.push(`nothing ${count(nothing)}`);
  return `Of the best hold's ${counted(draws, "draw")}: ${ends.join(", ")}.`;
}

/** @param {MachineView} view @param {HoldValue[]} holds best first @param {number[]} held @param {(places: number[]) => void} choose */
export function openTrainer(view, holds, held, choose) {
  const rows = holds.map(({ places, value }) => {
    const cards = h("span", { class: "card-row", "aria-hidden": "true" });
    showCards(cards, view.cards, { wild: view.wild });
    for (const [at, card] of [...cards.children].entries())
      card.classList.toggle("thrown", !places.includes(at + 1));
    const notes = [value === holds[0].value && "Best", String(places) === String(held) && "Yours"].filter(
      Boolean,
    );
    const names = places.map((place) => cardName(view.cards[place - 1])).join(", ") || "nothing";
    const label = h("span", { class: "sr-only" }, `Hold ${names}.`);
    const onclick = () => {
      dialog.close();
      choose(places);
    };
    const words = [h("small", {}, notes.join(" · ")), h("b", {}, value.toFixed(4))];
    return h("button", { type: "button", onclick }, label, cards, words);
  });
  const dialog = openDialog(
    "Trainer",
    h("p", {}, "Each hold's average return, for each unit bet. Pick one to hold its cards."),
    h("p", { class: "vp-outcomes" }, outcomesOf(view, holds[0])),
    h("div", { class: "vp-holds" }, rows),
  );
  rows[0].focus();
}
