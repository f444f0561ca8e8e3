// The casino's hall: the machines, the pai gow tables and the player's record.

import { fill, h } from "../app/dom.js";
import { count, counted } from "../app/format.js";
import { act, ask } from "../app/requests.js";
import { room } from "../app/room.js";
import { go } from "../app/router.js";
import { openPreferences } from "../decor/decor.js";
import { button, linkButton } from "../parts/forms.js";
import { columns, note, panel } from "../parts/layout.js";
import { Screen } from "../screens/screen.js";
import { cabinet, pitTable } from "./games.js";
import { ownFigures, ownRoyals, saveLog } from "./record.js";
import { ownMachine } from "./shared.js";

/** @import { Casino, HallMachine } from "./wire.js" */

const REFRESH_S = 4;

/** @param {HallMachine[]} machines */
function jackpotSign(machines) {
  const linked = machines.flatMap(({ name, jackpot }) => (jackpot === null ? [] : [{ name, jackpot }]));
  const [best] = linked.toSorted((one, other) => other.jackpot - one.jackpot);
  return (
    best &&
    h(
      "p",
      { class: "jackpot-sign" },
      h("span", {}, "Jackpot"),
      h("b", {}, count(best.jackpot)),
      h("small", {}, `at ${best.name}, for five units`),
    )
  );
}

export class HallScreen extends Screen {
  /** @type {HallMachine[]} */
  #offered = [];
  #marquee = h("section", { class: "hall-marquee" });
  #machines = h("ul", { class: "cabinets", "aria-label": "Machines" });
  #tables = h("ul", { class: "pit", "aria-label": "Pai gow tables" });
  #stakes = note("");
  #figures = h("div");
  #royals = h("div");

  open() {
    this.reloadEvery(REFRESH_S);
  }

  async load() {
    const reply = await ask("casino");
    if (!reply.answer) return this.refused(reply);
    this.#draw(reply.answer);
    if (this.#marquee.isConnected) return;
    const hands = h(
      "div",
      { class: "buttons" },
      linkButton("Replay your hands", "/casino/replay"),
      button("Download your LOG", saveLog),
    );
    this.show(
      "Casino",
      this.#marquee,
      h("section", { class: "stack" }, h("h2", {}, "Video poker"), this.#stakes, this.#machines),
      h("section", { class: "stack" }, h("h2", {}, "Pai gow"), this.#tables),
      columns(
        panel(
          "Your video poker",
          this.#figures,
          hands,
          note("The LOG has all your hands, in CFSPoker's format."),
        ),
        panel("Your royals", this.#royals),
      ),
    );
  }

  /** @param {Casino} casino */
  #draw(casino) {
    const own = ownMachine();
    this.#offered = casino.machines;
    fill(
      this.#marquee,
      h(
        "div",
        { class: "stack" },
        h("h1", {}, "Casino"),
        h("p", {}, "You have ", h("b", {}, count(casino.chips)), " chips of play money."),
        h(
          "div",
          { class: "row" },
          own && linkButton("Back to your machine", own, { class: "link-button primary" }),
          button("Look and sound", openPreferences),
        ),
      ),
      jackpotSign(casino.machines),
    );
    fill(
      this.#stakes,
      `A unit is ${counted(casino.unit_chips, "chip")}. Each return is exact, for best play at five units. Practice is for credits, apart from your wallet.`,
    );
    fill(
      this.#machines,
      casino.machines.map((machine) => cabinet(machine, (practice) => this.#play(machine.name, practice))),
    );
    fill(
      this.#tables,
      casino.tables.length ? casino.tables.map(pitTable) : h("li", {}, note("The house has no table open.")),
    );
    fill(this.#figures, ownFigures(casino.figures));
    fill(this.#royals, ownRoyals(casino));
  }

  /** By name, as a cabinet that looks the same is kept while its commands change. @param {string} name @param {boolean} practice */
  async #play(name, practice) {
    const machine = this.#offered.find((each) => each.name === name);
    if (machine && (await act(practice ? machine.for_practice : machine.for_chips)))
      go(`/table/${room.main}`);
  }
}

customElements.define("hall-screen", HallScreen);
