/** Our chips, in stacks. */

import { figure, make, write } from "./elements.js";

const VALUES = [5000, 1000, 500, 100, 25, 5, 1];
const TALLEST = 5;

/**
 * A picture of about this many chips: its figure is always beside it.
 * @param {number} amount
 * @param {number} mostStacks
 */
export function chipPile(amount, mostStacks) {
  const pile = make("span", "chip-pile");
  let left = amount;
  for (const value of VALUES) {
    const count = Math.min(Math.floor(left / value), TALLEST);
    left %= value;
    if (!count || pile.children.length === mostStacks) continue;
    const stack = make(
      "span",
      "chip-stack",
      ...Array.from({ length: count }, () => make("span", "chip-disc")),
    );
    stack.dataset.value = String(value);
    pile.append(stack);
  }
  return pile;
}

/** Chips on the felt, with their figure. */
export class Heap {
  #pile = chipPile(0, 0);
  #figure = make("span", "heap-figure");
  #amount = 0;
  #mostStacks;

  /**
   * @param {string} className
   * @param {number} mostStacks
   */
  constructor(className, mostStacks) {
    this.#mostStacks = mostStacks;
    this.element = make("div", `heap ${className}`, this.#pile, this.#figure);
  }

  /**
   * @param {number} amount
   * @param {string} [text]
   */
  show(amount, text = amount ? figure(amount) : "") {
    write(this.#figure, text);
    if (amount === this.#amount) return;
    this.#amount = amount;
    this.#pile.replaceChildren(...chipPile(amount, this.#mostStacks).children);
  }
}
