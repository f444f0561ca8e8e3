/** The caller's moves, made wholly from those that the view lists. */

import { Discards } from "./discards.js";
import { capital, figure, make, write } from "./elements.js";
import { FoldCheck } from "./fold-check.js";
import { GuardedButton } from "./guarded-button.js";
import { cardCount, discardHint, resultWords, turnWords } from "./move-words.js";
import { Offers } from "./offers.js";
import { Sizer } from "./sizer.js";

/** @import { Move, PokerView } from "../protocol.js" */

/** Each move has its own slot of three, whatever else is legal. */
const SLOTS = [
  { className: "move fold", idle: "Fold", lines: ["fold"] },
  { className: "move call", idle: "Check", lines: ["check", "call", "stand"] },
  { className: "move raise", idle: "Raise", lines: ["bet", "raise to", "discard"] },
];

/** @type {Record<string, string>} */
const KEYS = { fold: "F", check: "K", call: "C", bet: "R", "raise to": "R" };

export class MoveBar {
  /** @type {PokerView | undefined} */
  #view;
  #busy = false;
  #send;
  #sizer = new Sizer(
    () => this.#showMoves(),
    () => this.#slots.at(-1)?.button.press(),
  );
  #discards = new Discards(() => this.#showMoves());
  #foldCheck = new FoldCheck(() => this.#send("fold", true));
  #advance = new Offers("advance", "Moves in advance", (line) => this.#send(line, false));
  #commands = new Offers("commands", "Table", (line) => this.#send(line, false));
  #slots = SLOTS.map((slot) => ({
    ...slot,
    button: new GuardedButton(slot.className, () => this.#move(slot.lines)),
  }));
  #moves = make("div", "moves", ...this.#slots.map(({ button }) => button.element));
  #hint = make("p", "move-hint");
  #spoken = make("p", "sr-only");
  element = make(
    "div",
    "move-bar",
    this.#spoken,
    make("div", "move-aids", this.#hint, this.#sizer.element, this.#advance.element),
    this.#moves,
    this.#commands.element,
    this.#foldCheck.element,
  );

  /** @param {(line: string, onTurn: boolean) => void} send */
  constructor(send) {
    this.#send = send;
    Object.assign(this.element, { role: "group", ariaLabel: "Your moves" });
    this.#spoken.role = "status";
  }

  /**
   * @param {PokerView} view
   * @param {boolean} busy
   * @param {HTMLElement | undefined} ownCards
   */
  show(view, busy, ownCards) {
    const occasion = `${view.table} ${view.turn}`;
    if (busy || occasion !== `${this.#view?.table} ${this.#view?.turn}`) this.#foldCheck.close();
    this.#view = view;
    this.#busy = busy;
    const folded = view.seats.some((seat) => seat.me && seat.status === "folded");
    const playing = view.cards.length > 0 && !view.over && !folded;
    const state = view.moves.length ? "turn" : playing ? "playing" : "idle";
    this.element.dataset.state = state;

    const discard = this.#find(["discard"]);
    this.#discards.show(ownCards, discard ? view.cards : []);
    this.#sizer.show(this.#find(["bet", "raise to"]), `${view.table} ${view.hand} ${view.pot}`);
    const advance = view.offers.filter(({ kind }) => kind === "advance");
    const commands = view.offers.filter(({ kind }) => kind !== "advance");
    this.#advance.show(state === "turn" ? [] : advance, busy, state);
    this.#commands.show(commands, busy, state);
    write(this.#hint, discard ? discardHint(discard) : resultWords(view));
    write(this.#spoken, state === "turn" ? turnWords(view) : "");
    this.#showMoves();
  }

  /**
   * @param {string} key
   * @returns {boolean} Whether it means anything now.
   */
  pressKey(key) {
    const move = this.#view?.moves.find(({ line }) => KEYS[line] === key.toUpperCase());
    if (!move) return false;
    if (move.min !== move.max) this.#sizer.focus();
    else this.#slots.find(({ lines }) => lines.includes(move.line))?.button.press();
    return true;
  }

  /** @param {string[]} lines */
  #find(lines) {
    return this.#view?.moves.find(({ line }) => lines.includes(line));
  }

  /** @param {string[]} lines */
  #move(lines) {
    const move = this.#find(lines);
    const line = move && this.#describe(move).line;
    if (line === "fold" && this.#find(["check"])) this.#foldCheck.ask();
    else if (line) this.#send(line, true);
  }

  #showMoves() {
    for (const { button, lines, idle } of this.#slots) {
      const move = this.#find(lines);
      const { label, detail, line } = move ? this.#describe(move) : { label: idle };
      const meaning = move
        ? `${this.#view?.table} ${this.#view?.turn} ${move.line} ${move.chips} ${move.min}`
        : "";
      button.show({ meaning, label, detail, usable: Boolean(line) && !this.#busy });
      button.element.dataset.line = move?.line ?? "";
      button.element.ariaKeyShortcuts = KEYS[move?.line ?? ""] ?? null;
    }
  }

  /**
   * @param {Move} move
   * @returns {{label: string, detail?: string, line?: string}} With no line while the choice isn't legal.
   */
  #describe(move) {
    const label = capital(move.line);
    if (move.min != null && move.max != null) {
      const { amount } = this.#sizer;
      if (amount === undefined) return { label, detail: `${figure(move.min)}–${figure(move.max)}` };
      return { label, detail: figure(amount), line: `${move.line} ${amount}` };
    }
    if (move.max_cards != null) {
      const { places } = this.#discards;
      const legal = places.length >= (move.min_cards || 1) && places.length <= move.max_cards;
      const detail = places.length ? cardCount(places.length) : "";
      return { label, detail, line: legal ? [move.line, ...places].join(" ") : undefined };
    }
    const detail = move.chips ? figure(move.chips) : "";
    return { label: move.line === "stand" ? "Stand pat" : label, detail, line: move.line };
  }
}
