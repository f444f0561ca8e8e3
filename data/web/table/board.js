/** A row of shared cards, laid on the outlines of those still to come. */

import { showCards } from "./card-row.js";
import { make } from "./elements.js";

/** @import { PokerView } from "../protocol.js" */

export class Board {
  #outlines = make("div", "card-row board-outlines");
  #cards = make("div", "card-row board-cards");
  #shape = "";
  element = make("div", "board", this.#outlines, this.#cards);

  /** @param {string} name */
  constructor(name) {
    Object.assign(this.element, { role: "group", ariaLabel: name });
  }

  /**
   * @param {string[]} cards
   * @param {PokerView} view
   */
  show(cards, { terms, wild, winning, rabbit }) {
    this.element.hidden = cards.length === 0;
    const places = Math.max(cards.length, terms.board_cards);
    const captions = Array.from({ length: places }, (_, index) => armWords(terms.arms, index + 1));
    if (JSON.stringify(captions) !== this.#shape) {
      this.#shape = JSON.stringify(captions);
      this.element.style.setProperty("--places", String(places));
      this.#outlines.replaceChildren(
        ...captions.map((caption) => make("span", "card-outline", make("span", "arm", caption))),
      );
    }
    showCards(this.#cards, cards, { wild, winning, rabbit });
  }
}

/**
 * @param {number[][]} arms
 * @param {number} place
 */
function armWords(arms, place) {
  const numbers = arms.flatMap((arm, index) => (arm.includes(place) ? [index + 1] : []));
  return numbers.length ? `Arm ${numbers.join("+")}` : "";
}
