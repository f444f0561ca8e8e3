/** `<poker-table>`: the felt and the move bar. It sends a bubbling `command` event for each move. */

import { TutorStrip } from "../learn/tutor-strip.js";
import { Felt } from "./felt.js";
import { MoveBar } from "./move-bar.js";

/** @import { Happened, PokerView } from "../protocol.js" */

const TICK_MS = 100;
const TYPING = "input:not([type=range], [type=checkbox], [type=radio]), textarea, select, [contenteditable]";

export class PokerTable extends HTMLElement {
  /** The server's time, in seconds. */
  now = () => Date.now() / 1000;
  /** @type {PokerView | undefined} */
  #view;
  #busy = false;
  #ticker = 0;
  #felt = new Felt();
  #tutor = new TutorStrip();
  #bar = new MoveBar((line, onTurn) => {
    const detail = { line, table: this.#view?.table, ...(onTurn && { turn: this.#view?.turn }) };
    this.dispatchEvent(new CustomEvent("command", { bubbles: true, detail }));
  });

  connectedCallback() {
    if (!this.firstChild) this.append(this.#tutor, this.#felt.strip, this.#felt.element, this.#bar.element);
    document.addEventListener("keydown", this.#keyed);
    this.#ticker = window.setInterval(() => this.#felt.tick(this.now()), TICK_MS);
  }

  disconnectedCallback() {
    document.removeEventListener("keydown", this.#keyed);
    clearInterval(this.#ticker);
  }

  get view() {
    return this.#view;
  }

  set view(view) {
    this.#view = view;
    if (!view) return;
    if (!this.hasAttribute("replay")) this.#tutor.view = view;
    this.#felt.show(view);
    this.#felt.tick(this.now());
    this.#showBar();
  }

  /** True while cut off, or while a move awaits its reply. */
  get busy() {
    return this.#busy;
  }

  set busy(busy) {
    this.#busy = busy;
    this.#showBar();
  }

  /** @param {Happened} event */
  happened(event) {
    this.#felt.happened(event);
  }

  #showBar() {
    if (this.#view && !this.hasAttribute("replay"))
      this.#bar.show(this.#view, this.#busy, this.#felt.ownCards);
  }

  /** @param {KeyboardEvent} event */
  #keyed = (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof Element && event.target.matches(TYPING)) return;
    if (!this.#bar.element.offsetParent || document.querySelector("dialog[open]")) return;
    if (this.#bar.pressKey(event.key)) event.preventDefault();
  };
}

customElements.define("poker-table", PokerTable);
