// A table of a game that has no richer form: its text, and its moves as buttons.

import { fill, h } from "../app/dom.js";
import { capital, count } from "../app/format.js";
import { field, form, numberInput } from "./forms.js";

/** @import { Move, TextView } from "../protocol.js" */

/** It has the properties and the `command` event of <poker-table>. */
export class TextTable extends HTMLElement {
  #text = h("pre", { tabindex: 0, role: "group", "aria-label": "The table" });
  #moves = h("fieldset", { class: "row", "aria-label": "Your moves" });
  #drawn = "";

  connectedCallback() {
    this.replaceChildren(h("div", { class: "baize" }, this.#text), this.#moves);
  }

  /** @param {TextView} view */
  set view(view) {
    fill(this.#text, view.text);
    const moves = JSON.stringify([view.turn, view.moves]);
    if (moves === this.#drawn) return;
    this.#drawn = moves;
    this.#moves.replaceChildren(...view.moves.map((move) => this.#control(move, view)));
  }

  /** @param {boolean} busy */
  set busy(busy) {
    this.#moves.disabled = busy;
  }

  /** @param {Move} move @param {TextView} view */
  #control(move, { table, turn }) {
    const amount = move.min === undefined ? null : numberInput(move.min, { min: move.min, max: move.max });
    const cards = move.max_cards ? h("input", { inputmode: "numeric", placeholder: "1 2", size: 8 }) : null;
    const send = () => {
      const line = `${move.line} ${(amount ?? cards)?.value ?? ""}`.trim();
      this.dispatchEvent(new CustomEvent("command", { bubbles: true, detail: { line, table, turn } }));
    };
    return form(
      send,
      { class: "row" },
      amount && field("Chips", amount),
      cards && field("Cards, by place", cards),
      h("button", {}, capital(move.line), move.chips ? ` ${count(move.chips)}` : ""),
    );
  }
}

customElements.define("text-table", TextTable);
