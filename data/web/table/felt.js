/** The table as it is seen: seats, board, pots and clocks. */

import { Board } from "./board.js";
import { Heap } from "./chips.js";
import { ClockRing, dealWords, levelWords } from "./clocks.js";
import { capital, figure, make, write } from "./elements.js";
import { knock, muck, slideChips } from "./motion.js";
import { SeatBox } from "./seat.js";
import { SPOTS, seatsInSight } from "./seating.js";

/** @import { Happened, PokerView, Seat } from "../protocol.js" */

export class Felt {
  /** @type {PokerView | undefined} */
  #view;
  /** @type {Map<string, SeatBox>} */
  #boxes = new Map();
  /** @type {Seat[]} */
  #drawn = [];
  #ring = new ClockRing();
  #status = make("span", "table-status");
  #deal = make("span", "table-clock");
  #level = make("span", "table-clock");
  #handNumber = make("span", "table-hand");
  #title = make("span", "felt-title");
  #stakes = make("span", "felt-stakes");
  #pot = new Heap("pot", 4);
  #sidePots = make("div", "side-pots");
  #board = new Board("Board");
  #secondBoard = new Board("Second board");
  #seats = make("ul", "seats");
  #arena = make(
    "div",
    "arena",
    make("div", "rail", make("div", "cloth")),
    make("div", "felt-print", this.#title, this.#stakes),
    make("div", "pots", this.#pot.element, this.#sidePots),
    make("div", "boards", this.#board.element, this.#secondBoard.element),
    this.#seats,
  );
  strip = make("div", "table-strip", this.#status, this.#deal, this.#level, this.#handNumber);
  element = make("div", "stage", this.#arena);

  constructor() {
    this.#seats.setAttribute("aria-label", "Players");
  }

  /** The row that holds the caller's own cards. */
  get ownCards() {
    const me = this.#view?.seats.find((seat) => seat.me);
    return me && this.#boxes.get(me.name)?.cards;
  }

  /** @param {PokerView} view */
  show(view) {
    const before = this.#view;
    this.#view = view;
    const sameHand = before?.table === view.table && before.hand === view.hand;
    write(this.#status, view.status);
    write(this.#handNumber, view.hand === null || view.level ? "" : `Hand ${figure(view.hand)}`);
    write(this.#title, view.terms.title);
    write(this.#stakes, capital(view.terms.stakes));
    if (!sameHand) for (const card of this.#arena.querySelectorAll(".card-place")) card.remove();
    this.#drawn = seatsInSight(view, sameHand && view.hand !== null ? this.#drawn : []);
    this.#showSeats(this.#drawn, view);
    this.#showMiddle(view);
    if (sameHand) this.#moveChips(before, view);
  }

  /** @param {number} now */
  tick(now) {
    if (!this.#view) return;
    const { clock, level, seats } = this.#view;
    write(this.#deal, dealWords(clock, now));
    write(this.#level, levelWords(level, now));
    const plate = this.#boxes.get(seats.find((seat) => seat.on_turn)?.name ?? "")?.plate;
    if (plate && clock && clock.kind !== "deal") {
      if (this.#ring.element.parentNode !== plate) plate.append(this.#ring.element);
      this.#ring.show(clock, now);
    } else {
      this.#ring.element.remove();
    }
  }

  /** @param {Happened} event */
  happened(event) {
    const box = this.#boxes.get(event.player ?? "");
    if (box && event.name === "poker.fold") muck(this.#arena, box.cards, this.#pot.element);
    if (box && event.name === "poker.check") knock(box.plate);
  }

  /**
   * @param {Seat[]} seats
   * @param {PokerView} view
   */
  #showSeats(seats, view) {
    const spots = SPOTS[seats.length] ?? [];
    for (const [name, box] of this.#boxes) {
      if (seats.some((seat) => seat.name === name)) continue;
      box.element.remove();
      this.#boxes.delete(name);
    }
    seats.forEach((seat, index) => {
      const box = this.#boxes.get(seat.name) ?? new SeatBox();
      this.#boxes.set(seat.name, box);
      const there = this.#seats.children[index] ?? null;
      if (there !== box.element) this.#seats.insertBefore(box.element, there);
      box.element.dataset.spot = spots[index];
      box.show(seat, view);
    });
  }

  /** @param {PokerView} view */
  #showMiddle(view) {
    const { rabbit } = view;
    const bets = view.seats.reduce((sum, seat) => sum + (seat.bet ?? 0), 0);
    this.#pot.show(view.over ? 0 : view.pot - bets, view.pot ? `Pot ${figure(view.pot)}` : "");
    const pots = view.pots.length > 1 ? view.pots : [];
    const [main, ...sides] = pots.map(figure);
    write(this.#sidePots, main ? `Main ${main} · Side ${sides.join(", ")}` : "");
    this.#board.show([...view.board, ...rabbit], view);
    this.#secondBoard.show(view.second_board, view);
    this.#arena.classList.toggle("has-board", view.board.length + rabbit.length > 0);
    this.#arena.classList.toggle("two-boards", view.second_board.length > 0);
  }

  /**
   * Chips follow the difference between two views, so they move in a replay too.
   * @param {PokerView} before
   * @param {PokerView} view
   */
  #moveChips(before, view) {
    const pot = this.#pot.element;
    for (const seat of view.seats) {
      const was = before.seats.find(({ name }) => name === seat.name);
      const box = this.#boxes.get(seat.name);
      if (!was || !box || before.over) continue;
      const bet = view.over ? 0 : (seat.bet ?? 0);
      const oldBet = was.bet ?? 0;
      const spent = was.stack - seat.stack;
      if (spent > 0) slideChips(this.#arena, spent, box.plate, bet > oldBet ? box.bet.element : pot);
      if (bet < oldBet) slideChips(this.#arena, oldBet, box.bet.element, pot);
      if (seat.won && !was.won) slideChips(this.#arena, seat.won, pot, box.bet.element, 1);
    }
  }
}
