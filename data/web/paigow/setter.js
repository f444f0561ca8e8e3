// Choosing the low hand: by a tap, a drag or a key. The view names and judges every choice.

import { h } from "../app/dom.js";
import { capital } from "../app/format.js";
import { cardName } from "../table/card-art.js";
import { showCards } from "../table/card-row.js";
import { write } from "../table/elements.js";
import { pace } from "../table/motion.js";

/** @import { Way } from "./wire.js" */

const LOW_CARDS = 2;
const DRAG_PX = 12;

export class Setter {
  #lowName = h("p", { class: "pg-name" });
  #highName = h("p", { class: "pg-name" });
  #tray = h("div", { class: "pg-low-tray" });
  #rack = h("div", {
    class: "pg-rack",
    role: "group",
    "aria-label": "Your cards. Choose two for the low hand",
  });
  element = h("div", { class: "pg-setter" }, this.#lowName, this.#tray, this.#rack, this.#highName);
  /** @type {string[]} */
  #cards = [];
  /** @type {Way[]} */
  #ways = [];
  /** The earliest choice first. @type {string[]} */
  #low = [];
  #hand = 0;
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** The way chosen, once there are two cards in the low hand. */
  get way() {
    return this.#ways.find((way) => way.low.every((card) => this.#low.includes(card)));
  }

  /** @param {number} hand @param {string[]} cards @param {Way[]} ways */
  show(hand, cards, ways) {
    this.#ways = ways;
    if (hand === this.#hand) return;
    [this.#hand, this.#cards, this.#low] = [hand, cards, []];
    this.#rack.replaceChildren(...cards.map((card, at) => this.#slot(card, at)));
    this.#draw();
  }

  /** @param {number} at from 0 */
  toggle(at) {
    const card = this.#cards[at];
    if (card) this.#put(card, !this.#low.includes(card));
  }

  houseWay() {
    this.#choose(this.#ways.find((way) => way.house)?.low ?? []);
  }

  /** A third card takes the place of the first. @param {string} card @param {boolean} low */
  #put(card, low) {
    if (low === this.#low.includes(card)) this.#choose(this.#low);
    else
      this.#choose(low ? [...this.#low, card].slice(-LOW_CARDS) : this.#low.filter((each) => each !== card));
  }

  /** @param {string[]} low */
  #choose(low) {
    const buttons = [...this.#rack.querySelectorAll("button")];
    const before = buttons.map((button) => button.getBoundingClientRect());
    this.#low = low;
    this.#draw();
    for (const [at, button] of buttons.entries()) {
      button.style.translate = "";
      const { x, y } = button.getBoundingClientRect();
      const translate = [`${before[at].x - x}px ${before[at].y - y}px`, "0 0"];
      button.animate({ translate }, { duration: pace(button) / 2, easing: "ease-out" });
    }
    this.#changed();
  }

  #draw() {
    const low = this.#cards.filter((card) => this.#low.includes(card));
    for (const [at, button] of this.#rack.querySelectorAll("button").entries()) {
      const place = low.indexOf(this.#cards[at]);
      button.ariaPressed = String(place >= 0);
      button.style.setProperty("--place", String(place));
    }
    const { way } = this;
    write(this.#lowName, way ? `Low hand: ${way.low_name}` : "Low hand");
    write(this.#highName, way ? `High hand: ${way.high_name}` : "High hand");
    this.element.classList.toggle("pg-foul", Boolean(way?.foul));
  }

  /** A card stays in its slot in the document, so it keeps the focus as it moves. @param {string} card @param {number} at */
  #slot(card, at) {
    const button = h("button", {
      type: "button",
      "aria-label": capital(cardName(card)),
      "aria-keyshortcuts": at + 1,
    });
    showCards(button, [card], {});
    button.querySelector("span")?.style.setProperty("--order", String(at));
    this.#makeMovable(button, card, at);
    return h("div", { class: "pg-slot" }, button, h("kbd", { "aria-hidden": "true" }, at + 1));
  }

  /** @param {HTMLElement} button @param {string} card @param {number} at */
  #makeMovable(button, card, at) {
    /** @type {PointerEvent | null} */
    let grip = null;
    let dragged = false;
    button.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      [grip, dragged] = [event, false];
      button.setPointerCapture(event.pointerId);
    });
    button.addEventListener("pointermove", ({ x, y }) => {
      if (!grip) return;
      dragged ||= Math.hypot(x - grip.x, y - grip.y) > DRAG_PX;
      if (dragged) button.style.translate = `${x - grip.x}px ${y - grip.y}px`;
    });
    button.addEventListener("pointerup", ({ y }) => {
      if (grip && dragged) this.#put(card, y < this.#rack.getBoundingClientRect().top);
      grip = null;
    });
    // Otherwise Chromium takes a flick for a fling, and swallows the next tap to stop it.
    button.addEventListener("touchmove", (event) => dragged && event.preventDefault(), { passive: false });
    button.addEventListener("pointercancel", () => {
      grip = null;
      this.#choose(this.#low);
    });
    // A mouse's drag ends in a click too. A key's click has no `detail`.
    button.addEventListener("click", ({ detail }) => (dragged && detail) || this.toggle(at));
  }
}
