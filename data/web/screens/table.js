// The room round a table: the felt, and beside it the talk and the hand's log.

import { retitle } from "../app/attention.js";
import { fill, h } from "../app/dom.js";
import { capital } from "../app/format.js";
import { accepted, act, command } from "../app/requests.js";
import { isPoker, room, titleOf } from "../app/room.js";
import { isAtFelt, redirect } from "../app/router.js";
import { PaiGowTable } from "../paigow/paigow-table.js";
import { button, linkButton } from "../parts/forms.js";
import { TableSide } from "../parts/table-side.js";
import { PokerTable } from "../table/poker-table.js";
import { VideoTable } from "../video/video-table.js";
import { Screen } from "./screen.js";

/** @import { PokerView, View } from "../protocol.js" */
/** @typedef {PokerTable | VideoTable | PaiGowTable} Felt */

/** @type {Record<View["game"], new () => Felt>} */
const FELTS = { poker: PokerTable, video: VideoTable, paigow: PaiGowTable };

/** @param {View} view */
function feltFor(view) {
  return Object.assign(new FELTS[view.game](), { now: room.connection.now });
}

export class TableScreen extends Screen {
  #table;
  /** @type {Felt | undefined} */
  #felt;
  #call = h("div", { class: "table-call" });
  /** @type {TableSide | null} */
  #side = null;
  /** @type {View | undefined} */
  #view;
  #sending = false;

  /** @param {number} table */
  constructor(table) {
    super();
    this.#table = table;
  }

  open() {
    this.addEventListener("command", (event) => this.#send(/** @type {CustomEvent} */ (event).detail));
    this.on("view", (view) => view.table === this.#table && this.#draw(view));
    this.on("event", (event) => event.table === this.#table && this.#felt?.happened(event));
    this.on("gone", ({ table }) => table === this.#table && this.#leave());
    this.on("state", () => this.#markBusy());
    const view = room.views.get(this.#table);
    if (view) this.#draw(view);
    else this.#offerSeat();
  }

  #offerSeat() {
    this.showNothing(
      `Table ${this.#table}`,
      "You aren't at this table.",
      button("Join", () => act(`join ${this.#table}`), { class: "primary" }),
      button("Watch", () => act(`watch ${this.#table}`)),
    );
  }

  /** @param {View} view */
  #draw(view) {
    this.#view = view;
    this.#felt ??= feltFor(view);
    if (!this.#side) {
      this.#side = new TableSide(this.#table);
      this.classList.add("at-table");
      const title = h("h1", { class: "sr-only" }, `Table ${this.#table}`);
      const felt = h("div", { class: "table-box" }, this.#felt);
      this.replaceChildren(h("div", { class: "table-floor" }, title, felt, this.#call), this.#side);
    }
    Object.assign(this.#felt, { view });
    if (isPoker(view)) fill(this.#call, this.#invitation(view));
    this.#side.view = view;
    if ("revealed" in this.#felt) this.#side.logAfter(this.#felt.revealed);
    this.#markBusy();
    retitle(capital(titleOf(view)));
  }

  /** For a host who is alone. @param {PokerView} view */
  #invitation({ private: night, seats, table, level }) {
    const alone = night?.code && !level && seats.length < 2;
    return (
      alone && linkButton("Invite your friends", `/table/${table}/host`, { class: "link-button primary" })
    );
  }

  #markBusy() {
    if (this.#felt) this.#felt.busy = this.#sending || !room.online;
  }

  /** @param {{ line: string | string[], table: number, turn?: number }} move as far as the first refusal */
  async #send({ line, table, turn }) {
    if (this.#sending) return;
    this.#sending = true;
    this.#markBusy();
    for (const each of [line].flat()) if (!accepted(await command(each, { table, turn }))) break;
    this.#sending = false;
    this.#markBusy();
  }

  #leave() {
    if (!isAtFelt(this.#table)) return; // A `main` message has led elsewhere already.
    const view = isPoker(this.#view) ? this.#view : null;
    if (view?.level) redirect(`/tournaments/${view.level.tournament}`);
    else if (view) redirect(view.private ? `/table/${this.#table}/ledger` : "/");
    else redirect("/casino");
  }
}

customElements.define("table-screen", TableScreen);
