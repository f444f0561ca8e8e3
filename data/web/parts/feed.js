import { h } from "../app/dom.js";
import { LINES_KEPT } from "../app/room.js";

/** Lines that scroll, and follow the newest unless the reader has scrolled back. */
export class Feed {
  #following = true;

  /** @param {string} label */
  constructor(label) {
    // The page has one live region, which speaks for this.
    const box = h("div", {
      class: "feed",
      role: "log",
      "aria-live": "off",
      "aria-label": label,
      tabindex: 0,
    });
    box.addEventListener("scroll", () => {
      this.#following = box.scrollHeight - box.scrollTop - box.clientHeight < 40;
    });
    new ResizeObserver(() => this.#follow()).observe(box);
    this.element = box;
  }

  /** @param {HTMLElement[]} lines */
  add(...lines) {
    this.element.append(...lines);
    while (this.element.childElementCount > LINES_KEPT) this.element.firstElementChild?.remove();
    this.#follow();
  }

  #follow() {
    if (this.#following) this.element.scrollTop = this.element.scrollHeight;
  }
}
