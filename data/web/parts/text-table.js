// A table of a game that has no richer form: its text, and its moves as buttons.

import { fill, h } from "../app/dom.js";
import { capital, count } from "../app/format.js";
import { Feed } from "./feed.js";
import { field, form, numberInput } from "./forms.js";

/** @import { Happened, Move, TextView } from "../protocol.js" */

/** It has the properties and the `command` event of <poker-table>. */
export class TextTable extends HTMLElement {
  #text = h("pre", { tabindex: 0, role: "group", "aria-label": "The table" });
  #story = new Feed("What has happened");
  #moves = h("fieldset", { class: "row", "aria-label": "Your moves" });
  #typed = this.#commandLine();
  #drawn = "";
  #table = 0;

  connectedCallback() {
    this.replaceChildren(h("div", { class: "green-panel" }, this.#story.element, this.#text), this.#moves);
  }

  /** @param {TextView} view */
  set view(view) {
    this.#table = view.table;
    fill(this.#text, view.text);
    const moves = JSON.stringify([view.turn, view.moves]);
    if (moves === this.#drawn) return;
    this.#drawn = moves;
    const controls = view.moves.map((move) => this.#control(move, view));
    if (controls.length) this.#moves.replaceChildren(...controls);
    else if (!this.#typed.isConnected) this.#moves.replaceChildren(this.#typed);
  }

  /** For a game that lists no moves. */
  #commandLine() {
    const input = h("input", {
      required: true,
      autocomplete: "off",
      autocapitalize: "none",
      placeholder: "A command, or help",
    });
    const send = () => {
      this.#send(input.value);
      input.value = "";
    };
    return form(send, { class: "row typed-move" }, field("Your move", input), h("button", {}, "Play"));
  }

  /** @param {string} line @param {number} [turn] */
  #send(line, turn) {
    this.dispatchEvent(
      new CustomEvent("command", { bubbles: true, detail: { line, table: this.#table, turn } }),
    );
  }

  /** The view doesn't say how a hand ended. @param {Happened} event */
  happened({ text }) {
    if (text) this.#story.add(h("p", {}, text));
  }

  /** @param {boolean} busy */
  set busy(busy) {
    // A disabled field would lose the focus.
    for (const button of this.#moves.querySelectorAll("button")) button.disabled = busy;
  }

  /** @param {Move} move @param {TextView} view */
  #control(move, { turn }) {
    const amount = move.min === undefined ? null : numberInput(move.min, { min: move.min, max: move.max });
    const cards = move.max_cards ? h("input", { inputmode: "numeric", placeholder: "1 2", size: 8 }) : null;
    const send = () => this.#send(`${move.line} ${(amount ?? cards)?.value ?? ""}`.trim(), turn);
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
