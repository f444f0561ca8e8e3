// What a machine shows besides its cards: its name, the pay table, the message and the meters.

import { fill, h } from "../app/dom.js";
import { capital, count, counted } from "../app/format.js";

/** @import { MachineView } from "./wire.js" */

/** @param {MachineView} view */
export const coinOf = (view) => (view.practice ? "credit" : "chip");

/** @param {string} part @param {string} label @param {string} value @param {string} [small] */
const meter = (part, label, value, small) =>
  h(
    "div",
    { class: `vp-meter vp-${part}`, "data-part": part },
    h("dt", {}, label, small && h("small", {}, ` ${small}`)),
    h("dd", { class: value.length > 7 && "long" }, value),
  );

/** The headline, and the words under it. @param {MachineView} view */
export function messageOf({ hand, pay_table, mine, player }) {
  if (!hand) return mine ? ["Good luck", "Press Deal to play"] : [player, "has yet to deal"];
  const made = hand.row === null ? "" : pay_table[hand.row].name;
  if (hand.held === null) return [made, mine ? "Hold any cards, then draw" : `${player} is choosing`];
  if (hand.won === null) return [made, "Checking the hand"];
  return ["Game over", hand.won ? `${made} pays ${count(hand.won)}` : capital(hand.why_nothing || "no win")];
}

export class Glass {
  name = h("div", { class: "vp-name" });
  pays = h("div", {
    class: "vp-pays",
    "data-part": "pays",
    tabindex: 0,
    role: "group",
    "aria-label": "Pay table",
  });
  message = h("p", { class: "vp-message" });
  meters = h("dl", { class: "vp-meters" });

  /** @param {MachineView} view @param {boolean} turning cards, whose result mustn't show yet @param {string} refusal */
  show(view, turning, refusal) {
    const won = (!turning && view.hand?.won) || 0;
    const unpaid = turning ? (view.hand?.won ?? 0) : 0;
    // A jackpot that fell back would tell of the win.
    if (!turning) this.#showName(view);
    this.#showPays(view, turning ? null : (view.hand?.row ?? null));
    const [headline, words] = turning ? [] : messageOf(view);
    fill(
      this.message,
      refusal || [headline && h("strong", {}, headline), " ", words && h("span", {}, words)],
    );
    this.message.classList.toggle("refused", refusal !== "");
    fill(
      this.meters,
      meter(
        "bet",
        "Bet",
        count(view.units * view.unit_chips),
        view.unit_chips > 1 ? counted(view.units, "unit") : "",
      ),
      meter("win", "Win", count(won)),
      view.funds !== null &&
        meter("credits", "Credits", count(view.funds - unpaid), view.practice ? "practice" : "chips"),
    );
  }

  /** @param {MachineView} view */
  #showName({ title, wilds, jackpot, mine, player, practice }) {
    const about = [!mine && `Watching ${player}`, practice && "Practice", capital(wilds)].filter(Boolean);
    fill(
      this.name,
      h("h2", {}, title),
      jackpot &&
        h("p", { class: "vp-jackpot", "data-part": "jackpot" }, "Jackpot ", h("b", {}, count(jackpot.chips))),
      about.length > 0 && h("p", {}, about.join(" · ")),
    );
  }

  /** @param {MachineView} view @param {number | null} made */
  #showPays({ pay_table, units, hand }, made) {
    // Once the bet is changed, the last hand's line would point at a pay that it never had.
    const lit = hand?.units === units ? made : null;
    const column = (/** @type {number} */ at) => ({ class: at + 1 === units && "lit" });
    const heads = pay_table[0].pays.map((_, at) => h("th", { scope: "col", ...column(at) }, at + 1));
    const rows = pay_table.map(({ name, pays }, row) =>
      h(
        "tr",
        { class: row === lit && "lit", "aria-current": row === lit && "true" },
        h("th", { scope: "row" }, name),
        pays.map((pay, at) => h("td", column(at), pay)),
      ),
    );
    const head = h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Units bet"), heads));
    this.pays.style.setProperty("--rows", String(rows.length + 1));
    fill(this.pays, h("table", {}, head, h("tbody", {}, rows)));
    this.pays.querySelector("tr.lit")?.scrollIntoView({ block: "nearest" });
  }
}
