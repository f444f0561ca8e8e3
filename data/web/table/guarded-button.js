/** A button that never changes meaning under a finger. */

import { make, write } from "./elements.js";

const GUARD_MS = 400;

/**
 * It is deaf for a moment after its meaning changes, and to a press that began before that.
 * It is dulled with aria-disabled, because a disabled button would lose the focus.
 */
export class GuardedButton {
  #label = make("span", "move-label");
  #detail = make("span", "move-detail");
  #meaning = "";
  #usable = false;
  #spoiled = false;
  #touched = false;
  #guard = 0;

  /**
   * @param {string} className
   * @param {() => void} act
   */
  constructor(className, act) {
    this.act = act;
    this.element = make("button", className, this.#label, " ", this.#detail);
    this.element.type = "button";
    this.element.addEventListener("pointerdown", () => {
      this.#touched = true;
      this.#spoiled = this.#guard !== 0;
    });
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      this.element.addEventListener(type, () => {
        this.#touched = false;
      });
    }
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      if (event.repeat) event.preventDefault();
      else this.#spoiled = this.#guard !== 0;
    });
    this.element.addEventListener("click", () => {
      if (!this.#spoiled) this.press();
      this.#spoiled = false;
    });
  }

  press() {
    if (this.#usable && !this.#guard) this.act();
  }

  /** @param {{meaning: string, label: string, detail?: string, usable: boolean}} state */
  show({ meaning, label, detail = "", usable }) {
    write(this.#label, label);
    write(this.#detail, detail);
    this.#usable = usable;
    if (meaning !== this.#meaning) {
      this.#meaning = meaning;
      // A button isn't :active until a finger has rested on it for a moment.
      this.#spoiled = this.#touched || this.element.matches(":active");
      clearTimeout(this.#guard);
      this.#guard = window.setTimeout(() => {
        this.#guard = 0;
        this.#dull();
      }, GUARD_MS);
    }
    this.#dull();
  }

  #dull() {
    this.element.setAttribute("aria-disabled", String(!this.#usable || this.#guard !== 0));
  }
}
