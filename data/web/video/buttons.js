// The four buttons. One of them is always the current one, which Enter, Space and a right-click press.

import { h } from "../app/dom.js";

/** @typedef {"quit" | "one" | "max" | "deal"} Name */

/** @type {[Name, string, string][]} */
export const BUTTONS = [
  ["quit", "Quit", "Q"],
  ["one", "Bet 1", "U"],
  ["max", "Bet Max", "M"],
  ["deal", "Deal", "D"],
];

export class Buttons {
  /** @type {Name} */
  current = "deal";
  /** @type {Name[]} */
  #lit = [];
  #buttons;

  /** @param {(name: Name, event: MouseEvent) => void} clicked */
  constructor(clicked) {
    this.#buttons = BUTTONS.map(([name, words, key]) => {
      const label = h("span", {}, words);
      const attributes = { type: "button", class: "vp-button", "data-part": name, "aria-keyshortcuts": key };
      const button = h("button", attributes, label, h("kbd", { "aria-hidden": "true" }, key));
      button.addEventListener("click", (event) => clicked(name, event));
      button.addEventListener("focus", () => this.#mark(name));
      button.addEventListener("mousedown", (event) => this.#lit.includes(name) || event.preventDefault());
      return { name, label, button };
    });
    const buttons = this.#buttons.map(({ button }) => button);
    this.element = h("div", { class: "vp-buttons", role: "group", "aria-label": "Machine" }, buttons);
    this.#mark("deal");
  }

  /** They are dulled with aria-disabled, as a disabled button would lose the focus.
   * @param {Name[]} lit @param {boolean} inHand */
  show(lit, inHand) {
    this.#lit = lit;
    for (const { name, label, button } of this.#buttons) {
      button.ariaDisabled = String(!lit.includes(name));
      button.tabIndex = name === "deal" || !inHand ? 0 : -1;
      if (name === "deal") label.textContent = inHand ? "Draw" : "Deal";
    }
    if (inHand && this.current !== "deal") this.choose("deal", this.element.contains(document.activeElement));
  }

  /** @param {Name} name @param {boolean} [focus] */
  choose(name, focus = true) {
    this.#mark(name);
    if (focus) this.#buttons.find((each) => each.name === name)?.button.focus({ preventScroll: true });
  }

  /** To the next lit button. @param {1 | -1} by */
  step(by) {
    const next = this.#lit.at((this.#lit.indexOf(this.current) + by) % this.#lit.length);
    if (next) this.choose(next);
  }

  /** @param {Name} current */
  #mark(current) {
    this.current = current;
    for (const { name, button } of this.#buttons) button.classList.toggle("current", name === current);
  }
}
