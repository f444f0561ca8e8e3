// `<paigow-table>`: the dealer, the seats, the player's cards and bets, and the buttons.

import { fill, h } from "../app/dom.js";
import { capital, count } from "../app/format.js";
import { dealMs, openPreferences, playCardClick, playWin } from "../decor/decor.js";
import { button, iconButton } from "../parts/forms.js";
import { write } from "../table/elements.js";
import { pace, slideChips } from "../table/motion.js";
import { Bets, total } from "./bets.js";
import { Controls } from "./controls.js";
import { HandPair } from "./hands.js";
import { Seats } from "./seats.js";
import { Setter } from "./setter.js";
import { openPayTables, payoutLine } from "./sheets.js";

/** @import { Happened } from "../protocol.js" */
/** @import { PaiGowView, Result } from "./wire.js" */

const TICK_MS = 250;
const URGENT_SECONDS = 10;
const LONGEST_PAUSE_MS = 110; // There are seven cards to turn, and others may be waiting.
const PAUSES_TO_SET = 13;

/** It has the properties and the `command` event of <poker-table>. A `line` may be a list. */
export class PaiGowTable extends HTMLElement {
  /** The server's time, in seconds. */
  now = () => Date.now() / 1000;
  /** Settles once the dealer's cards have turned. @type {Promise<unknown>} */
  revealed = Promise.resolve();
  /** @type {PaiGowView | undefined} */
  #view;
  #busy = false;
  #ticker = 0;
  #paying = 0;
  #title = h("div", { class: "pg-title" });
  #dealer = new HandPair("Dealer's");
  #seats = new Seats();
  #own = new HandPair("Your");
  #motto = h("p", { class: "pg-motto" });
  #status = h("p", { class: "pg-status", role: "status" });
  #clock = h("span", { class: "pg-clock", role: "timer" });
  #paid = h("ul", { class: "pg-paid", "aria-label": "How your bets were paid" });
  #setter = new Setter(() => this.#drawChoice());
  #bets = new Bets(() => this.#drawChoice());
  #controls = new Controls(this.#bets, this.#setter, (line, onTurn) => {
    const detail = { line, table: this.#view?.table, ...(onTurn && { turn: this.#view?.turn }) };
    this.dispatchEvent(new CustomEvent("command", { bubbles: true, detail }));
  });
  #cloth = h(
    "div",
    { class: "pg-cloth", tabindex: 0, role: "group", "aria-label": "The table" },
    h("div", { class: "pg-dealer" }, h("h2", {}, "Dealer"), this.#dealer.element),
    this.#motto,
    this.#seats.element,
    h("div", { class: "pg-own" }, this.#own.element, this.#setter.element),
    h("div", { class: "pg-layout" }, this.#bets.element, this.#paid),
  );

  connectedCallback() {
    this.classList.add("casino-floor");
    const pays = button("Pay tables", () => this.#view && openPayTables(this.#view), {
      "aria-keyshortcuts": "T",
    });
    this.replaceChildren(
      h(
        "div",
        { class: "pg-head" },
        this.#title,
        pays,
        iconButton("sliders", "Look and sound", openPreferences),
      ),
      this.#cloth,
      h(
        "div",
        { class: "pg-bar" },
        h("div", { class: "pg-words" }, this.#status, this.#clock),
        this.#bets.rack,
        h("div", { class: "pg-buttons" }, this.#controls.elements),
      ),
    );
    document.addEventListener("keydown", this.#keyed);
    this.#ticker = window.setInterval(() => this.#tick(), TICK_MS);
  }

  disconnectedCallback() {
    document.removeEventListener("keydown", this.#keyed);
    clearInterval(this.#ticker);
    clearTimeout(this.#paying);
  }

  get view() {
    return this.#view;
  }

  set view(view) {
    const before = this.#view;
    this.#view = view;
    if (!view) return;
    const hadFocus = this.contains(document.activeElement);
    this.#draw(view);
    if (before && before.turn !== view.turn) this.#animate(before, view);
    if (hadFocus && !(this.contains(document.activeElement) && document.activeElement?.checkVisibility()))
      this.#controls.elements[1].focus();
  }

  /** True while cut off, or while a move awaits its reply. @param {boolean} busy */
  set busy(busy) {
    this.#busy = busy;
    this.#drawChoice();
  }

  /** @param {Happened} event */
  happened({ name }) {
    if (name === "paigow.round_dealt") playCardClick();
  }

  /** @param {PaiGowView} view */
  #draw(view) {
    const me = view.seats.find((seat) => seat.me);
    const setting = view.ways.length > 0;
    const payouts = me?.result?.payouts ?? [];
    this.dataset.phase = !me ? "watching" : setting ? "setting" : view.moves.length ? "betting" : "waiting";
    fill(
      this.#title,
      h("b", {}, view.title),
      h(
        "span",
        {},
        view.wallet === null ? "Watching" : ["Wallet ", h("b", { class: "pg-wallet" }, count(view.wallet))],
      ),
    );
    write(this.#motto, `${view.terms.motto} ${capital(view.terms.limits)}.`);
    this.#dealer.show(view.dealer, view.hand !== null);
    this.#seats.show(view.seats.filter((seat) => !seat.me));
    this.#own.show(me?.hands ?? null, false, me?.result);
    if (setting) this.#setter.show(view.turn, view.cards, view.ways);
    this.#bets.show(view.spots, this.dataset.phase === "betting", payouts);
    fill(this.#paid, payouts.map(payoutLine));
    this.#drawChoice();
    this.#tick();
  }

  /** What changes as the player moves chips and cards. */
  #drawChoice() {
    const view = this.#view;
    if (!view) return;
    this.#controls.show(view, this.#busy);
    const way = view.ways.length ? this.#setter.way : undefined;
    write(this.#status, way ? way.foul || this.#wayWords(way) : this.#betWords(view));
    this.#status.classList.toggle("pg-foul", Boolean(way?.foul));
  }

  /** @param {import("./wire.js").Way} way */
  #wayWords({ high_name, low_name, house }) {
    return `${capital(high_name)}, with ${low_name}${house ? ": the house way" : ""}.`;
  }

  /** @param {PaiGowView} view */
  #betWords({ moves, ways, seats, spots, status }) {
    const { draft } = this.#bets;
    if (!moves.length || ways.length) return status;
    if (total(draft)) {
      const bets = spots
        .filter(({ bet }) => draft[bet])
        .map(({ bet, label }) => `${label} ${count(draft[bet])}`);
      return `${bets.join(", ")}.${draft.main ? "" : " Add a main bet."}`;
    }
    const net = seats.find((seat) => seat.me)?.result?.net;
    if (net === undefined) return `${status} Choose a chip, then a circle.`;
    return `You ${net ? `${net > 0 ? "win" : "lose"} ${count(Math.abs(net))}` : "break even"}. ${status}`;
  }

  /** The table is drawn as it ends up, and this shows how it got there. @param {PaiGowView} before @param {PaiGowView} view */
  #animate(before, view) {
    const pause = pace(this) ? Math.min(dealMs(), LONGEST_PAUSE_MS) : 0;
    const turned = view.dealer && String(view.dealer.cards) !== String(before.dealer?.cards) && view.dealer;
    const settled = turned ? pause * PAUSES_TO_SET : 0;
    this.style.setProperty("--pause", `${pause}ms`);
    this.style.setProperty("--settled", `${settled}ms`);
    if (turned && pause) {
      this.#dealer.turnUp(turned, pause);
      this.revealed = new Promise((resolve) => setTimeout(resolve, settled));
    }
    const result = view.seats.find((seat) => seat.me)?.result;
    if (!result) return;
    for (const part of [this.#status, this.#title.querySelector(".pg-wallet")])
      part?.animate({ opacity: [0, 0] }, settled);
    this.#paying = window.setTimeout(() => this.#pay(result), settled);
  }

  /** @param {Result} result */
  #pay({ payouts, net }) {
    for (const [at, payout] of payouts.filter((each) => each.net).entries()) {
      const [house, spot] = [this.#dealer.element, this.#bets.spotOf(payout.bet)];
      const [from, to] = payout.net > 0 ? [house, spot] : [spot, house];
      slideChips(this, Math.abs(payout.net), from, to, at / 2);
    }
    if (net > 0) playWin(Math.ceil(net / Math.min(...Object.values(this.#bets.previous))));
  }

  #tick() {
    const clock = this.#view?.clock;
    const left = clock ? Math.ceil(clock.ends_at - this.now()) : 0;
    this.#clock.hidden = left <= 0;
    if (!clock) return;
    write(this.#clock, `${clock.kind === "deal" ? "Deal" : "House way"} in ${left}`);
    this.#clock.style.setProperty("--left", `${Math.min(100, (100 * left) / clock.seconds)}%`);
    this.#clock.classList.toggle("pg-urgent", left <= URGENT_SECONDS);
  }

  /** @param {KeyboardEvent} event */
  #keyed = (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof Element && event.target.matches("input, textarea, select")) return;
    if (!document.querySelector("dialog[open]") && this.#pressKey(event.key.toUpperCase()))
      event.preventDefault();
  };

  /** @param {string} key */
  #pressKey(key) {
    const { phase } = this.dataset;
    if (key === "T" && this.#view) openPayTables(this.#view);
    else if (phase === "setting" && /^\d$/.test(key)) this.#setter.toggle(Number(key) - 1);
    else return this.#controls.pressKey(key) || (phase === "betting" && this.#bets.pressKey(key));
    return true;
  }
}

customElements.define("paigow-table", PaiGowTable);
