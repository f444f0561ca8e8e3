// Running a table: the invite, the players, and the game.

import { askText, confirm } from "../app/dialogs.js";
import { fill, h } from "../app/dom.js";
import { counted } from "../app/format.js";
import { act, ask } from "../app/requests.js";
import { isPoker, room } from "../app/room.js";
import { go, redirect } from "../app/router.js";
import { button, linkButton } from "../parts/forms.js";
import { invitePanel } from "../parts/invite.js";
import { column, columns, heading, item, list, panel } from "../parts/layout.js";
import { termsForm } from "../parts/terms-form.js";
import { Screen } from "./screen.js";

/** @import { Games, Private, Seat } from "../protocol.js" */

export class HostScreen extends Screen {
  #table;
  #invite = h("div", { hidden: true });
  #players = h("div");
  #terms = h("div");
  #night = h("div", { class: "buttons" });
  /** @type {Games | undefined} */
  #games;
  #code = "";
  #termsDrawn = "";

  /** @param {number} table */
  constructor(table) {
    super();
    this.#table = table;
  }

  open() {
    const view = room.views.get(this.#table);
    if (!isPoker(view)) return redirect(`/table/${this.#table}`);
    const title = view.private ? "Your night" : "Your table";
    this.show(
      title,
      heading(title, linkButton("To the table", `/table/${this.#table}`, { class: "link-button primary" })),
      columns(
        column(this.#invite, panel("Players", this.#players)),
        column(panel("Game and stakes", this.#terms), view.private && panel("The night", this.#night)),
      ),
    );
    this.on("view", ({ table }) => table === this.#table && this.#draw());
    this.on(
      "gone",
      ({ table }) => table === this.#table && redirect(view.private ? `/table/${table}/ledger` : "/"),
    );
    this.#draw();
  }

  async load() {
    this.#games = (await ask("games")).answer ?? this.#games;
    this.#draw();
  }

  #draw() {
    const view = room.views.get(this.#table);
    if (!isPoker(view)) return;
    const night = view.private;
    const asking = (night?.asking ?? []).map((name) =>
      item(
        name,
        "Waiting for your word",
        this.#for(name, "Admit", () => this.#act(`admit ${name}`)),
      ),
    );
    const seated = view.seats.map((seat) => this.#player(seat, night));
    fill(this.#players, list([...asking, ...seated], "Nobody is seated."));
    if (night) fill(this.#night, this.#switches(night));
    if (night?.code && night.code !== this.#code) this.#drawInvite(night.code);
    // Play goes on meanwhile, and mustn't wipe a half-filled form.
    if (this.#games && JSON.stringify(view.terms) !== this.#termsDrawn) {
      this.#termsDrawn = JSON.stringify(view.terms);
      this.#terms.replaceChildren(termsForm(this.#table, view.terms, this.#games));
    }
  }

  /** @param {string} code */
  async #drawInvite(code) {
    this.#code = code;
    const { answer } = await ask("invite", this.#table);
    this.#invite.hidden = !answer;
    if (answer) fill(this.#invite, invitePanel(answer));
    else this.#code = "";
  }

  /** @param {string} line */
  #act(line) {
    return act(line, this.#table);
  }

  /** @param {string} name @param {string} label @param {() => unknown} action */
  #for(name, label, action) {
    return button(label, action, { "aria-label": `${label} ${name}` });
  }

  /** @param {Seat} seat @param {Private | null} night */
  #player({ name, stack, status, me, ai }, night) {
    const stake = async () => {
      const chips = await askText(`Chips to add to ${name}'s stack, or with a minus to take`);
      if (chips) await this.#act(`stake ${name} ${chips}`);
    };
    const boot = async () => (await confirm(`Remove ${name} for good?`, "Boot")) && this.#act(`boot ${name}`);
    return item(
      name,
      [counted(stack, "chip"), ai && "AI", status].filter(Boolean).join(" · "),
      night && !ai && this.#for(name, "Stake", stake),
      night && !ai && !me && this.#for(name, "Boot", boot),
    );
  }

  /** @param {Private} night */
  #switches({ paused, locked }) {
    const end = async () => (await this.#act("end")) && go(`/table/${this.#table}/ledger`);
    const renew = async () =>
      (await confirm("Replace the link? The old one stops working.", "Replace")) && this.#act("newcode");
    return [
      button(paused ? "Resume" : "Pause", () => this.#act(paused ? "resume" : "pause")),
      button(locked ? "Unlock" : "Lock", () => this.#act(locked ? "unlock" : "lock")),
      button("New link", renew),
      linkButton("Ledger", `/table/${this.#table}/ledger`),
      button("End the night", end, { class: "danger" }),
    ];
  }
}

customElements.define("host-screen", HostScreen);
