/** A row of the commands that the server offers. */

import { make } from "./elements.js";
import { GuardedButton } from "./guarded-button.js";

/** @import { Offer } from "../protocol.js" */

export class Offers {
  /** @type {GuardedButton[]} */
  #buttons = [];
  #send;

  /**
   * @param {string} className
   * @param {string} name
   * @param {(line: string) => void} send
   */
  constructor(className, name, send) {
    this.#send = send;
    this.element = make("div", `offers ${className}`);
    Object.assign(this.element, { role: "group", ariaLabel: name });
  }

  /**
   * @param {Offer[]} offers
   * @param {boolean} busy
   * @param {string} layout Changes when the row has moved.
   */
  show(offers, busy, layout) {
    for (const spare of this.#buttons.splice(offers.length)) spare.element.remove();
    this.element.hidden = offers.length === 0;
    offers.forEach(({ line, label, kind, chosen }, index) => {
      const button = this.#buttons[index] ?? this.#add();
      button.act = () => this.#send(line);
      button.element.dataset.line = line;
      button.element.ariaPressed = kind === "advance" || chosen ? String(Boolean(chosen)) : null;
      button.show({ meaning: `${line} ${label} ${offers.length} ${layout}`, label, usable: !busy });
    });
  }

  #add() {
    const button = new GuardedButton("offer", () => {});
    this.#buttons.push(button);
    this.element.append(button.element);
    return button;
  }
}
