/** Choosing the size of a bet: presets, a slider and a number. */

import { draw, figure, make } from "./elements.js";

/** @import { Move } from "../protocol.js" */

const STEPS = 100;

export class Sizer {
  #min = 0;
  #max = 0;
  #choice = "";
  #presets = make("div", "presets");
  #slider = make("input", "bet-slider");
  #number = make("input", "bet-number");
  #swap = make(
    "button",
    "sizer-swap",
    draw(
      "svg",
      { viewBox: "0 0 24 24", "aria-hidden": "true" },
      draw("path", { d: "M2 12h20" }),
      draw("circle", { cx: 14, cy: 12, r: 4 }),
    ),
  );
  element = make("div", "sizer", this.#presets, this.#slider, this.#swap, this.#number);
  #changed;

  /**
   * @param {() => void} changed
   * @param {() => void} entered
   */
  constructor(changed, entered) {
    this.#changed = changed;
    Object.assign(this.#slider, { type: "range", min: 0, max: STEPS, ariaLabel: "Bet size" });
    Object.assign(this.#number, { inputMode: "numeric", autocomplete: "off", enterKeyHint: "send" });
    Object.assign(this.#swap, { type: "button", ariaLabel: "Slider", ariaPressed: "false" });
    this.#swap.addEventListener("click", () => {
      this.#swap.ariaPressed = String(this.element.classList.toggle("with-slider"));
    });
    // The slider is finest among small bets, where most are.
    this.#slider.addEventListener("input", () => {
      this.#set(this.#min + Math.round((this.#max - this.#min) * (this.#slider.valueAsNumber / STEPS) ** 2));
    });
    this.#number.addEventListener("input", () => this.#follow());
    this.#number.addEventListener("focus", () => this.#number.select());
    for (const input of [this.#slider, this.#number]) {
      input.addEventListener("keydown", (event) => {
        const step =
          { ArrowUp: 1, ArrowDown: -1 }[event.key] ?? (input === this.#slider ? sideways(event) : 0);
        if (event.key === "Enter" && !event.repeat) entered();
        else if (event.key === "Escape") input.blur();
        else if (step) this.#set(Math.min(this.#max, Math.max(this.#min, (this.amount ?? this.#min) + step)));
        else return;
        event.preventDefault();
      });
    }
  }

  /** What is typed, if it is within the limits. */
  get amount() {
    const typed = this.#number.value.trim();
    const amount = /^(\d+|\d{1,3}(,\d{3})+)$/.test(typed) ? Number(typed.replaceAll(",", "")) : Number.NaN;
    return amount >= this.#min && amount <= this.#max ? amount : undefined;
  }

  focus() {
    this.#number.focus();
  }

  /**
   * What is typed stays for as long as the choice is the same.
   * @param {Move | undefined} move
   * @param {string} occasion
   */
  show(move, occasion) {
    const choice = JSON.stringify([move, occasion]);
    if (choice === this.#choice) return;
    this.#choice = choice;
    this.#min = move?.min ?? 0;
    this.#max = move?.max ?? 0;
    this.element.hidden = this.#min === this.#max;
    this.#number.ariaLabel = `Amount, from ${figure(this.#min)} to ${figure(this.#max)}`;
    this.#presets.replaceChildren(
      ...(move?.presets ?? []).map(({ label, amount }) => {
        const button = make("button", "preset", label);
        Object.assign(button, { type: "button", value: amount, title: figure(amount) });
        button.addEventListener("click", () => this.#set(amount));
        return button;
      }),
    );
    this.#number.value = String(this.#min);
    this.#mark();
  }

  /** @param {number} amount */
  #set(amount) {
    this.#number.value = String(amount);
    this.#follow();
  }

  #follow() {
    this.#mark();
    this.#changed();
  }

  #mark() {
    const { amount } = this;
    this.#number.ariaInvalid = String(amount === undefined);
    for (const preset of this.#presets.querySelectorAll("button")) {
      preset.ariaPressed = String(Number(preset.value) === amount);
    }
    if (amount === undefined) return;
    const share = Math.sqrt((amount - this.#min) / (this.#max - this.#min || 1));
    this.#slider.value = String(share * STEPS);
    this.#slider.ariaValueText = figure(amount);
    this.#slider.style.setProperty("--share", String(share));
  }
}

/** @param {KeyboardEvent} event */
function sideways(event) {
  return { ArrowRight: 1, ArrowLeft: -1 }[event.key] ?? 0;
}
