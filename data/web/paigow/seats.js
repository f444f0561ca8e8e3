// The other players. A seat opens to show its last round in full.

import { fill, h } from "../app/dom.js";
import { capital, count } from "../app/format.js";
import { chipPile } from "../table/chips.js";
import { write } from "../table/elements.js";
import { fateTag } from "./bets.js";
import { HandPair } from "./hands.js";
import { openSeat } from "./sheets.js";

/** @import { Seat } from "./wire.js" */

class Plate {
  #name = h("b", { class: "pg-seat-name" });
  #hands = new HandPair("Their");
  #stake = h("span", { class: "pg-seat-stake" });
  #status = h("span", { class: "pg-seat-status" });
  /** @type {Seat | undefined} */
  #seat;
  element = h(
    "button",
    { type: "button", class: "pg-seat", onclick: () => this.#seat && openSeat(this.#seat) },
    this.#name,
    this.#hands.element,
    this.#stake,
    this.#status,
  );

  /** @param {Seat} seat */
  show(seat) {
    const { name, status, staked, hands, result } = seat;
    this.#seat = seat;
    this.element.dataset.status = status;
    this.#hands.element.ariaHidden = "true";
    this.#hands.show(hands, status === "setting" || status === "set");
    write(this.#name, name);
    fill(this.#stake, staked ? [chipPile(staked, 1), count(staked)] : result && fateTag(result.net));
    write(this.#status, capital(status));
  }
}

export class Seats {
  element = h("div", { class: "pg-seats", role: "group", "aria-label": "Players" });
  /** @type {Map<string, Plate>} */
  #plates = new Map();

  /** @param {Seat[]} seats */
  show(seats) {
    this.#plates = new Map(seats.map(({ name }) => [name, this.#plates.get(name) ?? new Plate()]));
    for (const seat of seats) this.#plates.get(seat.name)?.show(seat);
    const plates = [...this.#plates.values()].map((plate) => plate.element);
    const { children } = this.element;
    if (plates.length !== children.length || plates.some((plate, at) => plate !== children[at]))
      this.element.replaceChildren(...plates);
  }
}
