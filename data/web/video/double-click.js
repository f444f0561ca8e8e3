// Deal and Draw are one button, so the second half of a double click must press neither.

const AFTER_PRESS_MS = 600;
const AFTER_CHANGE_MS = 300;

export class DoubleClickGuard {
  #deafUntil = 0;
  #armed = false;
  #downAt = 0;

  /** @param {HTMLElement} area */
  constructor(area) {
    area.addEventListener("pointerdown", () => {
      this.#downAt = performance.now();
    });
  }

  /** A deal or a draw was asked for. */
  pressed() {
    this.#armed = true;
    this.#deafUntil = performance.now() + AFTER_PRESS_MS;
  }

  /** The button has changed its meaning, however long that took. */
  changed() {
    this.#deafUntil = Math.max(this.#deafUntil, performance.now() + AFTER_CHANGE_MS);
  }

  /** They have done something else since, so the next click is meant. */
  lift() {
    this.#armed = false;
    this.#deafUntil = 0;
  }

  /** `detail` counts clicks by the system's own double-click time, which may be long. @param {MouseEvent} event */
  allows(event) {
    if (event.type === "click" && event.detail === 0) return true; // by a key or a screen reader
    return this.#downAt >= this.#deafUntil && !(this.#armed && event.detail === 2);
  }
}
