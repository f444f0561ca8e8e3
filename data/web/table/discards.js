/** Picking the cards to throw away, with a button over each. */

import { cardName } from "./card-art.js";
import { make } from "./elements.js";

export class Discards {
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  #choice = "";
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** Of the picked cards, from 1. */
  get places() {
    return this.#buttons.flatMap((button, index) => (button.ariaPressed === "true" ? [index + 1] : []));
  }

  /**
   * @param {HTMLElement | undefined} row
   * @param {string[]} cards Those in the row, or none if this is no time to discard.
   */
  show(row, cards) {
    const choice = cards.join();
    if (choice === this.#choice && this.#buttons.every((button) => row?.contains(button))) return;
    this.#choice = choice;
    for (const button of this.#buttons) button.remove();
    this.#buttons = cards.map((card, index) => {
      const button = make("button", "card-pick");
      Object.assign(button, {
        type: "button",
        ariaLabel: `Throw away the ${cardName(card)}`,
        ariaPressed: "false",
      });
      button.addEventListener("click", () => {
        button.ariaPressed = String(button.ariaPressed !== "true");
        this.#changed();
      });
      row?.children[index]?.append(button);
      return button;
    });
  }
}
