/** One place at the table: its player's plate, cards and bet. */

import { FACE_DOWN } from "./card-art.js";
import { showCards } from "./card-row.js";
import { Heap } from "./chips.js";
import { capital, figure, make, write } from "./elements.js";

/** @import { PokerView, Seat } from "../protocol.js" */

export class SeatBox {
  cards = make("div", "card-row seat-cards");
  bet = new Heap("seat-bet", 2);
  #avatar = make("span", "seat-avatar");
  #name = make("span", "seat-name");
  #stack = make("span", "seat-stack");
  #ai = make("span", "seat-ai");
  #button = make("span", "dealer-button", "D");
  #tag = make("span", "seat-tag");
  #hand = make("span", "seat-hand");
  #spoken = make("span", "sr-only");
  plate = make(
    "div",
    "seat-plate",
    this.#avatar,
    make("span", "seat-words", this.#name, make("span", "seat-worth", this.#stack, this.#ai)),
    this.#button,
  );
  element = make(
    "li",
    "seat",
    make("div", "seat-body", this.plate, this.#spoken, this.cards, this.#tag, this.#hand),
    this.bet.element,
  );

  constructor() {
    for (const part of [this.#avatar, this.#button, this.bet.element])
      part.setAttribute("aria-hidden", "true");
  }

  /**
   * @param {Seat & { left?: true }} seat
   * @param {PokerView} view
   */
  show(seat, view) {
    const { classList, dataset } = this.element;
    const cards = seat.me && view.cards.length ? view.cards : faceDownFirst(seat.cards ?? []);
    const up = seat.up ?? [];
    const chance = Object.hasOwn(view.chances, seat.name) ? view.chances[seat.name] : undefined;
    const bet = view.over ? 0 : (seat.bet ?? 0);
    dataset.name = seat.name;
    dataset.status = seat.status ?? "";
    classList.toggle("me", Boolean(seat.me));
    classList.toggle("on-turn", Boolean(seat.on_turn));
    classList.toggle("winner", Boolean(seat.won));

    write(this.#avatar, seat.name.charAt(0).toUpperCase());
    this.#avatar.style.setProperty("--hue", String(hue(seat.name)));
    write(this.#name, seat.name.replace(/\[(AI|BOT)\]$/, ""));
    this.#name.title = seat.name;
    write(this.#stack, seat.status === "all-in" && !seat.stack ? "All-in" : figure(seat.stack));
    this.#stack.hidden = Boolean(seat.left);
    write(this.#ai, seat.bot ? "[BOT]" : "AI");
    this.#ai.hidden = !seat.ai && !seat.bot;
    this.#button.hidden = !seat.button;
    this.bet.show(bet || (seat.won ?? 0), seat.won ? `+${figure(seat.won)}` : undefined);

    const status = seat.status === "all-in" ? "" : seat.status;
    const saidElsewhere = seat.on_turn || seat.won || seat.status === "all-in" || (view.over && seat.me);
    const doing = status || (saidElsewhere ? "" : seat.last_move) || "";
    write(this.#tag, chance === undefined ? capital(doing) : `${chance}%`);
    this.#tag.classList.toggle("chance", chance !== undefined);
    const hand = capital(seat.hand_name ?? "");
    write(this.#hand, seat.me ? hand : this.#tag.textContent ? "" : hand.replace(/,.*/, ""));
    this.element.title = hand;

    const facts = [
      seat.me && "you",
      seat.button && "has the button",
      seat.on_turn && "to act",
      bet && `bet ${figure(bet)}`,
      seat.won && `won ${figure(seat.won)}`,
    ];
    write(this.#spoken, facts.filter(Boolean).join(", "));

    const secret = seat.me && up.length && !view.over ? cards.filter((card) => !up.includes(card)) : [];
    showCards(this.cards, cards, { wild: view.wild, winning: view.winning, secret });
  }
}

/** @param {string[]} cards */
function faceDownFirst(cards) {
  return [...cards].sort((a, b) => Number(b === FACE_DOWN) - Number(a === FACE_DOWN));
}

/** A name always has the same colour. @param {string} name */
function hue(name) {
  return [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0) * 47) % 360, 0);
}
