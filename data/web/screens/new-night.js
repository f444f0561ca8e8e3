// Opening a private table.

import { h } from "../app/dom.js";
import { act, ask } from "../app/requests.js";
import { room } from "../app/room.js";
import { redirect } from "../app/router.js";
import { field, form, gameChoices, gameSelect, numberInput, offer, toggle } from "../parts/forms.js";
import { Screen } from "./screen.js";

export class NewNightScreen extends Screen {
  #game = gameSelect();

  open() {
    const chips = numberInput("", { min: 1, placeholder: "The game's usual" });
    const approve = toggle("Seats and rebuys wait for my word", false);
    const start = async () => {
      if (!(await act(`start private ${this.#game.value} ${chips.value}`.trim())) || room.main === null)
        return;
      const table = room.main;
      redirect(`/table/${table}/host`);
      if (approve.input.checked) await act("approve on", table);
    };
    this.classList.add("narrow");
    this.show(
      "Host a night",
      h(
        "div",
        { class: "green-panel stack" },
        h("h1", {}, "Host a night"),
        h(
          "p",
          {},
          "Only those with your link can find the table. It plays for home chips, and keeps a ledger.",
        ),
      ),
      form(
        start,
        { class: "panel stack" },
        field("Game", this.#game),
        field("Your chips", chips),
        approve.row,
        h("button", { class: "primary" }, "Open the table"),
      ),
    );
  }

  async load() {
    const { answer } = await ask("games");
    if (answer) offer(this.#game, gameChoices(answer.games), this.#game.value);
  }
}

customElements.define("new-night-screen", NewNightScreen);
