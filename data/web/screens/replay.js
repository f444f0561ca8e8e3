// A past hand, a step at a time in either direction, with the coach's review of your own.

import { h } from "../app/dom.js";
import { accepted, ask } from "../app/requests.js";
import { room } from "../app/room.js";
import { go } from "../app/router.js";
import { button, iconButton } from "../parts/forms.js";
import "../table/poker-table.js";
import { Screen } from "./screen.js";

/** @import { Review, Step } from "../protocol.js" */

export class ReplayScreen extends Screen {
  #hand;
  /** @type {Step[]} */
  #steps = [];
  #felt = document.createElement("poker-table");
  #words = h("p", { class: "replay-words", role: "status", tabindex: 0 });
  /** @type {Review | undefined} */
  #review;
  #advice = h("p", { class: "replay-advice", role: "status", tabindex: 0, hidden: true });
  #coachButtons = h(
    "div",
    { class: "replay-coach-buttons" },
    button("Review my play", () => this.#askReview()),
  );
  #slider = h("input", {
    type: "range",
    min: 0,
    value: 0,
    "aria-label": "Step",
    oninput: () => this.#move(0),
  });

  /** @param {number} hand */
  constructor(hand) {
    super();
    this.#hand = hand;
  }

  open() {
    this.#felt.toggleAttribute("replay");
    this.#felt.now = room.connection.now;
    /** @param {KeyboardEvent} event */
    const step = (event) => {
      if (event.target === this.#slider || event.altKey || event.metaKey) return;
      if (event.key === "ArrowLeft") this.#move(-1);
      if (event.key === "ArrowRight") this.#move(1);
    };
    addEventListener("keydown", step, { signal: this.signal });
  }

  async load() {
    if (this.#steps.length) return;
    const reply = await ask("replay", this.#hand);
    if (!reply.answer) return this.refused(reply);
    this.#steps = reply.answer.steps;
    this.#slider.max = String(this.#steps.length - 1);
    this.classList.add("replaying");
    this.show(
      `Hand ${this.#hand}`,
      h("h1", { class: "sr-only" }, `Hand ${this.#hand}`),
      h(
        "div",
        { class: "replay-exit" },
        iconButton("close", "All hands", () => go("/history")),
      ),
      h("div", { class: "table-box" }, this.#steps.some(({ view }) => view) && this.#felt),
      this.#words,
      this.#steps[0]?.view?.seats.some((seat) => seat.me) &&
        h("div", { class: "replay-coach" }, this.#advice, this.#coachButtons),
      h(
        "div",
        { class: "replay-controls" },
        iconButton("first", "First step", () => this.#move(-this.#steps.length)),
        iconButton("back", "Step back", () => this.#move(-1)),
        this.#slider,
        iconButton("next", "Step forward", () => this.#move(1)),
        iconButton("last", "Last step", () => this.#move(this.#steps.length)),
      ),
    );
    this.#move(0);
  }

  async #askReview() {
    const reply = await ask("review", this.#hand);
    if (!accepted(reply) || !reply.answer) return;
    const { decisions, costliest } = reply.answer;
    this.#review = reply.answer;
    this.#advice.hidden = false;
    const buttons = [];
    if (decisions.length) buttons.push(button("Next decision", () => this.#nextDecision()));
    if (costliest !== null) {
      buttons.push(button("Costliest mistake", () => this.#goTo(this.#stepOf(costliest))));
    }
    this.#coachButtons.replaceChildren(...buttons);
    (buttons[0] ?? this.#advice).focus();
    this.#move(0);
  }

  /** After the last, the first again. */
  #nextDecision() {
    const steps = this.#review?.decisions.map(({ move }) => this.#stepOf(move)) ?? [];
    this.#goTo(steps.find((step) => step > this.#slider.valueAsNumber) ?? steps[0] ?? 0);
  }

  /** @param {number} move */
  #stepOf(move) {
    return this.#steps.findIndex(({ moves }) => moves >= move);
  }

  /** @param {number} step */
  #goTo(step) {
    this.#move(step - this.#slider.valueAsNumber);
  }

  /** Steps that hold no decision show the summary. */
  #advise() {
    if (!this.#review) return;
    const here = this.#review.decisions.filter(
      ({ move }) => this.#stepOf(move) === this.#slider.valueAsNumber,
    );
    this.#advice.textContent = here.map(({ text }) => text).join("\n") || this.#review.summary;
    this.#advice.classList.toggle(
      "mistake",
      here.some(({ cost }) => cost),
    );
  }

  /** @param {number} steps */
  #move(steps) {
    this.#slider.valueAsNumber += steps; // The slider keeps it in range.
    const step = this.#steps[this.#slider.valueAsNumber];
    if (!step) return;
    this.#words.textContent = step.text;
    if (step.view) this.#felt.view = step.view;
    this.#advise();
  }
}

customElements.define("replay-screen", ReplayScreen);
