// Who is up and who is down, at a private table or tournament.

import { count, counted } from "../app/format.js";
import { ask } from "../app/requests.js";
import { room } from "../app/room.js";
import { LineChart } from "../parts/chart.js";
import { download } from "../parts/download.js";
import { button, linkButton } from "../parts/forms.js";
import { column, columns, grid, heading, item, list, net, note, panel } from "../parts/layout.js";
import { Screen } from "./screen.js";

/** @import { Ledger } from "../protocol.js" */

export class LedgerScreen extends Screen {
  #what;
  #number;
  #drawn = "";

  /** @param {"ledger" | "tournament_ledger"} what @param {number} number */
  constructor(what, number) {
    super();
    this.#what = what;
    this.#number = number;
  }

  open() {
    this.reloadEvery(5);
    this.on("gone", () => this.load());
  }

  async load() {
    const reply = await ask(this.#what, this.#number);
    if (!reply.answer) return this.refused(reply);
    if (JSON.stringify(reply.answer) === this.#drawn) return;
    this.#drawn = JSON.stringify(reply.answer);
    this.#draw(reply.answer);
  }

  /** @param {Ledger} ledger */
  #draw({ night, rows, payments, chart, csv }) {
    const atTable = this.#what === "ledger";
    const back = atTable
      ? linkButton(room.views.has(this.#number) ? "To the table" : "Play again", `/table/${this.#number}`)
      : linkButton("Standings", `/tournaments/${this.#number}`);
    const table = grid(
      ["Player", "Bought", "Cashed", "Stack", "Net"],
      rows.map((row) => [row.name, count(row.bought), count(row.cashed), count(row.stack), net(row.net)]),
    );
    const owed = payments.map(({ payer, payee, chips }) =>
      item(`${payer} hands ${payee}`, null, counted(chips, "chip")),
    );
    const save = button("Download CSV", () => download(`ledger-${this.#number}-${night}.csv`, csv));
    const played = chart.some(({ stacks }) => stacks.length > 1);
    const stacks = played
      ? new LineChart("Each stack through the night", chart)
      : note("No hand has been played yet.");
    this.show(
      "Ledger",
      heading("Ledger", back),
      columns(
        column(
          panel(atTable ? `Night ${night}` : "Entries and prizes", table, save),
          panel("To square up", list(owed, "Everyone is even.")),
        ),
        atTable && panel("Stacks, hand by hand", stacks),
      ),
    );
  }
}

customElements.define("ledger-screen", LedgerScreen);
