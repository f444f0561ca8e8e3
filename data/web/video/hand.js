// The five cards: turned up one at a time, and held.

import { h } from "../app/dom.js";
import { dealMs, playCardClick } from "../decor/decor.js";
import { cardName, FACE_DOWN } from "../table/card-art.js";
import { showCards } from "../table/card-row.js";

/** @import { MachineView } from "./wire.js" */

const PLACES = [1, 2, 3, 4, 5];

/** It changes at each deal and draw. @param {MachineView} view */
const stageOf = ({ hand }) => (hand ? `${hand.hand} ${hand.held ? "drawn" : "dealt"}` : "");

export class Hand {
  /** @type {number[]} */
  held = [];
  /** Settles once no card is still to be turned up. @type {Promise<void>} */
  revealed = Promise.resolve();
  #reveal = () => {};
  /** The places that are still to be turned up. @type {number[]} */
  #down = [];
  /** @type {string | undefined} */
  #stage;
  #timer = 0;
  #turned;
  #slots;

  /** @param {(place: number) => void} pressed @param {() => void} turned after each card */
  constructor(pressed, turned) {
    this.#turned = turned;
    this.#slots = PLACES.map((place) => {
      const card = h("span", { class: "card-row", "aria-hidden": "true" });
      const tag = h("span", { class: "vp-tag", "aria-hidden": "true" });
      const attributes = {
        type: "button",
        class: "vp-card",
        "data-part": "card",
        "aria-keyshortcuts": place,
      };
      const button = h("button", { ...attributes, onclick: () => pressed(place) }, tag, card);
      // The focus stays on Draw, so that Enter still draws.
      button.addEventListener("mousedown", (event) => event.preventDefault());
      return { place, card, tag, button };
    });
    const buttons = this.#slots.map(({ button }) => button);
    this.element = h("div", { class: "vp-cards", role: "group", "aria-label": "Cards" }, buttons);
  }

  get turning() {
    return this.#down.length > 0;
  }

  /** Start turning up whatever is new. Cards that were there on arrival just show. @param {MachineView} view */
  follow(view) {
    const [before, stage] = [this.#stage, stageOf(view)];
    if (stage === before) return;
    this.#stage = stage;
    this.held = view.hand?.held ?? [];
    this.stop();
    if (before === undefined || !view.hand || !dealMs()) return;
    this.#down = PLACES.filter((place) => !this.held.includes(place));
    this.revealed = new Promise((resolve) => {
      this.#reveal = resolve;
    });
    this.#turnNext();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#down = [];
    this.#reveal();
  }

  #turnNext() {
    if (!this.turning) return this.#reveal();
    this.#timer = window.setTimeout(() => {
      this.#down.shift();
      playCardClick();
      this.#turnNext();
      this.#turned();
    }, dealMs());
  }

  /** @param {number} place */
  toggle(place) {
    this.held = PLACES.filter((each) => this.held.includes(each) !== (each === place));
  }

  /** @param {MachineView} view @param {boolean} mayHold */
  show(view, mayHold) {
    for (const { place, card, tag, button } of this.#slots) {
      const face = (!this.#down.includes(place) && view.cards[place - 1]) || FACE_DOWN;
      const held = this.held.includes(place);
      showCards(card, [face], { wild: view.wild });
      tag.dataset.words = held ? "Held" : mayHold ? String(place) : "";
      button.ariaLabel = `Card ${place}: ${cardName(face)}${view.wild.includes(face) ? ", wild" : ""}`;
      button.ariaPressed = String(held);
      button.ariaDisabled = String(!mayHold);
      button.tabIndex = mayHold ? 0 : -1;
    }
  }
}
