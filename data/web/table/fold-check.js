/** The question before a fold when a check is free. */

import { make } from "./elements.js";
import { GuardedButton } from "./guarded-button.js";

export class FoldCheck {
  #asked = 0;
  #fold;
  #stay = make("button", "primary", "Keep my hand");

  /** @param {() => void} fold */
  constructor(fold) {
    this.#fold = new GuardedButton("danger", () => {
      this.close();
      fold();
    });
    Object.assign(this.#stay, { type: "button", autofocus: true });
    this.#stay.addEventListener("click", () => this.close());
    this.element = make(
      "dialog",
      "panel fold-check",
      make("p", "", "You can check for free. Fold anyway?"),
      make("div", "", this.#fold.element, this.#stay),
    );
    this.element.ariaLabel = "Fold anyway?";
  }

  ask() {
    this.#fold.show({ meaning: String(++this.#asked), label: "Fold anyway", usable: true });
    this.element.showModal();
  }

  close() {
    this.element.close();
  }
}
