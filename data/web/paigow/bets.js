// The betting spots and the rack of chips. Chips put down here are a draft until they are sent.

import { fill, h } from "../app/dom.js";
import { count, signed } from "../app/format.js";
import { chipPile } from "../table/chips.js";

/** @import { Payout, Spot } from "./wire.js" */
/** @typedef {Record<string, number>} Stakes by bet */

const CHIPS = [1, 5, 25, 100, 500, 1000, 5000];
const IN_RACK = 5;

/** @param {number} net */
export const fateTag = (net) =>
  h(
    "b",
    { class: "pg-tag", "data-fate": net > 0 ? "win" : net ? "lose" : "push" },
    net ? signed(net) : "Push",
  );

/** @param {Stakes} stakes */
export const total = (stakes) => Object.values(stakes).reduce((sum, chips) => sum + chips, 0);

export class Bets {
  element = h("div", { class: "pg-spots", role: "group", "aria-label": "Your bets" });
  rack = h("div", { class: "pg-chips", role: "group", "aria-label": "Chip to bet with" });
  /** @type {Stakes} */
  draft = {};
  /** The last round's. @type {Stakes} */
  previous = {};
  /** @type {Spot[]} */
  #spots = [];
  /** @type {Payout[]} */
  #payouts = [];
  /** @type {number[]} */
  #chips = [];
  #chip = 5;
  #open = false;
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {Spot[]} spots @param {boolean} open @param {Payout[]} payouts */
  show(spots, open, payouts) {
    const placed = (/** @type {string} */ bet) => this.#spots.find((spot) => spot.bet === bet)?.chips ?? 0;
    if (!open) this.draft = {};
    for (const { bet, chips } of spots) if (!open || chips !== placed(bet)) this.draft[bet] = chips;
    const staked = payouts.filter((payout) => payout.stake);
    if (staked.length) this.previous = Object.fromEntries(staked.map(({ bet, stake }) => [bet, stake]));
    [this.#spots, this.#open, this.#payouts] = [spots, open, payouts];
    const { min, max } = spots[spots.length - 1];
    const fitting = CHIPS.filter((chip) => chip <= max);
    const smallest = fitting.filter((chip) => chip <= min).length - 1;
    this.#chips = fitting.slice(Math.max(0, Math.min(smallest, fitting.length - IN_RACK))).slice(0, IN_RACK);
    if (!this.#chips.includes(this.#chip)) this.#chip = this.#chips[0];
    this.#draw();
  }

  /** The commands that make the table's bets these. @param {Stakes} stakes */
  lines(stakes) {
    return this.#spots
      .filter(({ bet, chips }) => (stakes[bet] ?? 0) !== chips)
      .map(({ bet, line, take_back }) => (stakes[bet] ? `${line} ${stakes[bet]}` : take_back));
  }

  clear() {
    this.draft = {};
    this.#draw();
    this.#changed();
  }

  /** A digit chooses a chip, and a spot's initial bets it. @param {string} key in upper case */
  pressKey(key) {
    const [chip, spot] = [this.#chips[Number(key) - 1], this.#spots.find(({ label }) => label[0] === key)];
    if (chip) this.#pick(chip);
    if (spot) this.#add(spot.bet);
    return Boolean(chip || spot);
  }

  /** @param {string} bet */
  spotOf(bet) {
    return this.element.querySelector(`[data-bet="${bet}"]`) ?? this.element;
  }

  /** @param {number} chip */
  #pick(chip) {
    this.#chip = chip;
    this.#draw();
  }

  /** @param {string} bet */
  #add(bet) {
    const spot = this.#spots.find((each) => each.bet === bet);
    if (!spot || !this.#open) return;
    this.draft[bet] = Math.min(spot.max, Math.max(spot.min, (this.draft[bet] ?? 0) + this.#chip));
    this.#draw();
    this.#changed();
  }

  #draw() {
    if (this.element.children.length !== this.#spots.length)
      this.element.replaceChildren(...this.#spots.map(({ bet }) => this.#spotButton(bet)));
    for (const spot of this.#spots) this.#drawSpot(spot);
    fill(
      this.rack,
      this.#chips.map((chip, at) =>
        h(
          "button",
          {
            type: "button",
            class: "chip-stack",
            "data-value": chip,
            "aria-label": `Chip of ${count(chip)}`,
            "aria-pressed": String(chip === this.#chip),
            "aria-keyshortcuts": at + 1,
            onclick: () => this.#pick(chip),
          },
          h("span", {}, chip < 1000 ? chip : `${chip / 1000}K`),
        ),
      ),
    );
  }

  /** @param {string} bet */
  #spotButton(bet) {
    return h("button", { type: "button", class: "pg-spot", "data-bet": bet, onclick: () => this.#add(bet) });
  }

  /** It shows how the last bet was paid, until a new chip goes down. @param {Spot} spot */
  #drawSpot({ bet, label }) {
    const paid = total(this.draft) ? undefined : this.#payouts.find((payout) => payout.bet === bet);
    const chips = this.draft[bet] ?? 0;
    const pile = paid ? paid.stake + paid.net : chips;
    const button = this.spotOf(bet);
    button.setAttribute("aria-disabled", String(!this.#open));
    button.setAttribute("aria-keyshortcuts", label[0]);
    fill(
      button,
      h("span", { class: "pg-ring" }, pile > 0 && chipPile(pile, 2)),
      h("span", { class: "pg-spot-name" }, label, h("span", { class: "sr-only" }, " bet")),
      paid ? fateTag(paid.net) : chips > 0 && h("b", { class: "pg-stake" }, count(chips)),
    );
  }
}
