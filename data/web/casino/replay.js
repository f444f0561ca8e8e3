// Replay in pictures: each hand of video poker, as dealt and as drawn.

import { fill, h } from "../app/dom.js";
import { capital, count } from "../app/format.js";
import { ask } from "../app/requests.js";
import { room } from "../app/room.js";
import { go } from "../app/router.js";
import { button, iconButton, linkButton, numberInput } from "../parts/forms.js";
import { Screen } from "../screens/screen.js";
import { cardRow, dated, money, ownMachine } from "./shared.js";

/** @import { VideoHand } from "./wire.js" */

/** @type {Record<string, number>} */
const JUMPS = { "+": 1, "=": 1, "-": -1, PageUp: 10, PageDown: -10 };

const leave = () => go(ownMachine() ?? (room.me?.guest ? "/" : "/casino"));

/** @param {string} title @param {string} line @param {HTMLElement} row @param {(place: number) => string} mark */
function stage(title, line, row, mark) {
  for (const [at, place] of [...row.children].entries()) {
    const word = mark(at + 1);
    place.append(h("span", { class: "past-mark", "data-mark": word }, word));
  }
  return h(
    "div",
    { class: "past-stage", role: "group", "aria-label": title },
    h("h2", {}, title, line && h("span", {}, line)),
    row,
  );
}

/** @param {VideoHand} hand */
function outcome({ pay, wager, line, why_nothing, practice, jackpot, by_house }) {
  const words = pay
    ? `${line}${jackpot ? " and the jackpot" : ""}: paid ${money(pay, practice)}.`
    : `No win${why_nothing ? `: ${why_nothing}` : ""}.`;
  return [
    h("b", {}, capital(words)),
    h("span", {}, ` Bet ${money(wager, practice)}.`, by_house && " The house made the hold."),
  ];
}

export class VideoReplayScreen extends Screen {
  #first;
  /** Oldest first. @type {number[]} */
  #numbers = [];
  /** @type {Map<number, VideoHand>} */
  #hands = new Map();
  #place = 1;
  #fetching = false;
  #title = h("h1", { tabindex: -1 });
  #about = h("p", { class: "past-about" });
  #stages = h("div", { class: "past-stages" });
  #outcome = h("p", { class: "past-outcome", role: "status" });
  #total = h("span");
  #box = numberInput(1, { min: 1, "aria-label": "Which of your hands", onchange: () => this.#jump() });

  /** @param {string} [hand] */
  constructor(hand) {
    super();
    this.#first = hand === undefined ? undefined : Number(hand);
  }

  open() {
    addEventListener("keydown", (event) => this.#key(event), { signal: this.signal });
  }

  async load() {
    if (this.#numbers.length) return this.#turnTo(this.#place);
    const reply = await ask("video_hands", this.#first);
    if (reply.code === "not_found" && !room.me?.guest) {
      return this.showNothing(
        "Nothing to replay",
        reply.message ?? "",
        linkButton("To the casino", "/casino"),
      );
    }
    if (!reply.answer) return this.refused(reply);
    const { hand, numbers, hands } = reply.answer;
    this.#numbers = numbers;
    this.#keep(hands);
    this.#box.max = String(numbers.length);
    fill(this.#total, `of ${count(numbers.length)}`);
    this.show(
      "Replay",
      h(
        "section",
        { class: "casino-floor past-floor" },
        h(
          "div",
          { class: "heading" },
          h("div", {}, this.#title, this.#about),
          iconButton("close", "Leave Replay", leave),
        ),
        this.#stages,
        this.#outcome,
        h(
          "div",
          { class: "past-controls" },
          iconButton("minus", "Earlier hand", () => this.#turnTo(this.#place - 1)),
          this.#box,
          this.#total,
          iconButton("plus", "Later hand", () => this.#turnTo(this.#place + 1)),
          button("Step back", () => this.#stepBack(), { class: "primary" }),
        ),
        h(
          "p",
          { class: "past-keys" },
          "Enter steps back · + and − move by one · Page Up and Page Down by ten · Esc returns",
        ),
      ),
    );
    this.#turnTo(numbers.indexOf(hand) + 1);
    this.#title.focus();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
    if (key === "Escape") return leave();
    if (!this.#numbers.length) return;
    if (key === "Enter") {
      if (target instanceof Element && target.closest("a, button")) return;
      if (this.#box.valueAsNumber === this.#place) this.#stepBack();
      else this.#jump();
    } else if (key in JUMPS) this.#turnTo(this.#place + JUMPS[key]);
    else return;
    event.preventDefault();
  }

  #stepBack() {
    this.#turnTo(this.#place - 1 || this.#numbers.length);
  }

  #jump() {
    const typed = Math.round(this.#box.valueAsNumber);
    this.#turnTo(Number.isNaN(typed) ? this.#place : typed);
  }

  /** @param {VideoHand[]} hands */
  #keep(hands) {
    for (const hand of hands) this.#hands.set(hand.hand, hand);
  }

  /** @param {number} place from 1 */
  #turnTo(place) {
    this.#place = Math.max(1, Math.min(place, this.#numbers.length));
    this.#box.valueAsNumber = this.#place;
    const number = this.#numbers[this.#place - 1];
    const hand = this.#hands.get(number);
    if (hand) this.#draw(hand);
    else this.#fetch(number);
  }

  /** One at a time, however fast the keys come. @param {number} number */
  async #fetch(number) {
    if (this.#fetching) return;
    this.#fetching = true;
    const { answer, message } = await ask("video_hands", number);
    this.#fetching = false;
    if (!this.isConnected) return;
    if (answer) this.#keep(answer.hands);
    if (answer || this.#numbers[this.#place - 1] !== number) return this.#turnTo(this.#place);
    fill(this.#title, `Hand ${number}`);
    fill(this.#about);
    fill(this.#stages);
    fill(this.#outcome, message);
  }

  /** @param {VideoHand} hand */
  #draw(hand) {
    const whose = hand.player !== room.me?.name && hand.player;
    const isHeld = (/** @type {number} */ place) => hand.held.includes(place);
    // With no hashchange, which would make the screen afresh.
    history.replaceState(null, "", `#/casino/replay/${hand.hand}`);
    fill(this.#title, `Hand ${hand.hand}`);
    fill(this.#about, [whose, hand.machine, dated(hand.at)].filter(Boolean).join(" · "));
    fill(
      this.#stages,
      stage("Dealt", hand.dealt_line, cardRow(hand.dealt, hand.wild), (place) =>
        isHeld(place) ? "Held" : "",
      ),
      stage("Drawn", hand.line, cardRow(hand.final, hand.wild), (place) => (isHeld(place) ? "" : "New")),
    );
    fill(this.#outcome, h("span", { class: "sr-only" }, `Hand ${hand.hand}. `), outcome(hand));
    this.#outcome.classList.toggle("won", hand.pay > 0);
  }
}

customElements.define("video-replay-screen", VideoReplayScreen);
