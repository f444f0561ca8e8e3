// The two buttons under the table. They keep their places, and the round gives them their meanings.

import { count } from "../app/format.js";
import { GuardedButton } from "../table/guarded-button.js";
import { total } from "./bets.js";

/** @import { Bets } from "./bets.js" */
/** @import { Setter } from "./setter.js" */
/** @import { PaiGowView } from "./wire.js" */
/** @typedef {{ label: string, key?: string, detail?: string, act?: (() => void) | false }} Choice */
/** @typedef {(line: string | string[], onTurn: boolean) => void} Send */

export class Controls {
  #buttons = [new GuardedButton("pg-other", () => {}), new GuardedButton("pg-go primary", () => {})];
  elements = this.#buttons.map((button) => button.element);
  #bets;
  #setter;
  #send;

  /** @param {Bets} bets @param {Setter} setter @param {Send} send */
  constructor(bets, setter, send) {
    this.#bets = bets;
    this.#setter = setter;
    this.#send = send;
  }

  /** @param {PaiGowView} view @param {boolean} busy */
  show(view, busy) {
    const meaning = `${view.turn} ${view.moves.length} ${view.wallet === null}`;
    for (const [at, { label, key = "", detail, act }] of this.#choices(view).entries()) {
      const button = this.#buttons[at];
      if (act) button.act = act;
      button.show({ meaning, label, detail, usable: Boolean(act) && !busy });
      button.element.setAttribute("aria-keyshortcuts", key);
      button.element.hidden = !label;
    }
  }

  /** @param {string} key in upper case */
  pressKey(key) {
    const button = this.#buttons.find(({ element }) => element.getAttribute("aria-keyshortcuts") === key);
    button?.press();
    return Boolean(button);
  }

  /** @param {PaiGowView} view @returns {Choice[]} */
  #choices({ ways, moves, offers: [offer], wallet, hand }) {
    if (ways.length) return this.#toSet();
    if (moves.length) return this.#toBet(offer?.line);
    const offered = offer && { label: offer.label, act: () => this.#send(offer.line, false) };
    if (wallet === null) return [{ label: "" }, offered ?? { label: "The table is full" }];
    return [
      offered ? { ...offered, key: "C" } : { label: hand ? "House way" : "Clear" },
      { label: "Waiting" },
    ];
  }

  /** @returns {Choice[]} */
  #toSet() {
    const { way } = this.#setter;
    return [
      { label: "House way", key: "H", act: () => this.#setter.houseWay() },
      { label: "Set hands", key: "S", act: way && !way.foul && (() => this.#send(way.line, true)) },
    ];
  }

  /** @param {string} [takeBack] if some bets are on the table already @returns {Choice[]} */
  #toBet(takeBack) {
    const { draft, previous } = this.#bets;
    const again = !total(draft) && total(previous) > 0;
    const stakes = again ? previous : draft;
    const clear = () => {
      this.#bets.clear();
      if (takeBack) this.#send(takeBack, false);
    };
    return [
      { label: "Clear", key: "C", act: total(draft) > 0 && clear },
      {
        label: again ? "Bet again" : "Deal",
        key: "D",
        detail: total(stakes) ? count(total(stakes)) : "",
        act: stakes.main > 0 && (() => this.#send(this.#bets.lines(stakes), true)),
      },
    ];
  }
}
