// Seven cards on the cloth: face down, or set as a high hand and a low hand with their names.

import { fill, h } from "../app/dom.js";
import { capital } from "../app/format.js";
import { FACE_DOWN } from "../table/card-art.js";
import { showCards } from "../table/card-row.js";

/** @import { Hands, Result } from "./wire.js" */

const VERDICTS = { win: "Wins", lose: "Loses", tie: "Tie loses" };
const SIDES = /** @type {const} */ (["high", "low"]);
const SIZES = { high: 5, low: 2 };

export class HandPair {
  #rows = { high: h("div", { class: "card-row" }), low: h("div", { class: "card-row" }) };
  #names = { high: h("p", { class: "pg-name" }), low: h("p", { class: "pg-name" }) };

  /** @param {string} whose as in "Dealer's" */
  constructor(whose) {
    const sides = SIDES.map((side) =>
      h(
        "div",
        { class: `pg-hand pg-${side}`, role: "group", "aria-label": `${whose} ${side} hand` },
        this.#rows[side],
        this.#names[side],
      ),
    );
    this.element = h("div", { class: "pg-hands" }, sides);
  }

  /** @param {Hands | null} hands @param {boolean} dealt @param {Result | null} [result] */
  show(hands, dealt, result) {
    for (const side of SIDES) {
      showCards(this.#rows[side], hands?.[side] ?? Array(dealt ? SIZES[side] : 0).fill(FACE_DOWN), {});
      const verdict = result?.[side];
      fill(
        this.#names[side],
        hands && h("span", {}, capital(hands[`${side}_name`])),
        verdict && h("b", { class: "pg-tag", "data-fate": verdict }, VERDICTS[verdict]),
      );
    }
  }

  /**
   * Turn the cards up in the order that they were dealt, and then slide them into their hands.
   * @param {Hands} hands @param {number} pause for each card, in milliseconds
   */
  turnUp({ cards }, pause) {
    const places = [...this.element.querySelectorAll(".card-place")].filter((p) => p instanceof HTMLElement);
    const lefts = places.map((place) => place.getBoundingClientRect().x);
    for (const [at, place] of places.entries()) {
      const order = cards.indexOf(place.dataset.card ?? "");
      place.style.setProperty("--order", String(order));
      place.animate(
        { translate: [`${lefts[order] - lefts[at]}px`, "0"] },
        { delay: pause * 9, duration: pause * 4, easing: "ease-in-out", fill: "backwards" },
      );
    }
  }
}
