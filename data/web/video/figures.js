// How a player did at a machine.

import { h } from "../app/dom.js";
import { count, signed } from "../app/format.js";
import { openDialog } from "./dialog.js";
import { coinOf } from "./glass.js";

/** @import { MachineView } from "./wire.js" */

/** @param {MachineView} view */
function factsOf(view) {
  const { hands, wins, bet, paid, mistakes, seconds } = view.figures;
  const facts = {
    Hands: count(hands),
    Wins: count(wins),
    Losses: count(hands - wins),
    "Hands an hour": seconds >= 1 ? count(Math.round((hands * 3600) / seconds)) : "–",
    Bet: count(bet),
    Paid: count(paid),
    Net: signed(paid - bet),
    Return: `${((100 * paid) / bet).toFixed(1)}%`,
    "Mistakes cost": `${mistakes.toFixed(2)} ${coinOf(view)}s`,
  };
  const rows = Object.entries(facts).map(([name, value]) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, value)),
  );
  return h("dl", { class: "vp-facts" }, rows);
}

/** @param {MachineView} view the last @param {string} words the server's, which count a hand that was left */
export function openFigures(view, words) {
  const complete = view.figures.hands > 0 && view.hand?.won !== null;
  openDialog(`Your figures at ${view.title}`, complete ? factsOf(view) : h("p", {}, words));
}
