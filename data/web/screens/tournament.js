// One tournament: its clock, standings and prizes.

import { askText, confirm } from "../app/dialogs.js";
import { fill, h } from "../app/dom.js";
import { capital, count, ordinal, when } from "../app/format.js";
import { act, ask } from "../app/requests.js";
import { room } from "../app/room.js";
import { timeLeft } from "../parts/countdown.js";
import { dealAnswers } from "../parts/deal.js";
import { button, linkButton } from "../parts/forms.js";
import { invitePanel } from "../parts/invite.js";
import { column, columns, figures, grid, note, panel } from "../parts/layout.js";
import { Screen } from "./screen.js";

/** @import { Standings } from "../protocol.js" */

export const PHASES = {
  open: "Taking entries",
  running: "In play",
  over: "Finished",
  cancelled: "Cancelled",
};

/** Only a scheduled one has a name of its own. @param {Standings} standings */
export const nameOf = ({ name, sit_and_go, tournament }) =>
  name || `${sit_and_go ? "Sit-and-go" : "Tournament"} ${tournament}`;

/** @param {Standings} standings */
function clock({ phase, level, level_ends_at, stakes, next_stakes, starts_at, rows }) {
  const winner = phase === "over" && rows.find(({ place }) => place === 1);
  if (winner) return [h("p", {}, "The winner"), h("strong", {}, winner.name)];
  if (phase === "open" && starts_at)
    return [h("p", {}, `Begins ${when(starts_at)}`), h("strong", {}, timeLeft(starts_at))];
  if (phase !== "running") return [h("strong", {}, PHASES[phase])];
  return [
    h("p", {}, `Level ${level}: ${stakes}`),
    level_ends_at !== null && h("strong", {}, timeLeft(level_ends_at)),
    next_stakes && h("p", {}, `Next: ${next_stakes}`),
  ];
}

/** @param {Standings} standings */
function standingsGrid({ rows }) {
  if (!rows.length) return note("Nobody has entered yet.");
  return grid(
    ["Player", "Place", "Stack", "Table", "Prize"],
    rows.map(({ name, me, place, stack, table, prize }) => [
      me ? h("mark", {}, name) : name,
      place ? ordinal(place) : "–",
      stack ? count(stack) : "–",
      table ?? "–",
      prize ? count(prize) : "–",
    ]),
  );
}

export class TournamentScreen extends Screen {
  #number;
  #sign = h("section", { class: "green-panel level-clock" });
  #actions = h("div", { class: "row" });
  #invite = h("div", { hidden: true });
  #standings = h("div");
  #prizes = h("div");

  /** @param {number} number */
  constructor(number) {
    super();
    this.#number = number;
  }

  open() {
    this.reloadEvery(3);
    this.on("event", ({ name }) => name.startsWith("tournament.chop_") && this.load());
  }

  async load() {
    const reply = await ask("standings", this.#number);
    const standings = reply.answer;
    if (!standings) return this.refused(reply);
    if (!this.#sign.isConnected) {
      const side = column(this.#invite, panel("Prizes", this.#prizes));
      this.show(
        nameOf(standings),
        this.#sign,
        this.#actions,
        columns(panel("Standings", this.#standings), side),
      );
    }
    this.#draw(standings);
    const inviting = standings.private && standings.entry_is_open && standings.host === room.me?.name;
    if (!inviting) this.#invite.hidden = true;
    else if (this.#invite.hidden) {
      const { answer } = await ask("tournament_invite", this.#number);
      this.#invite.hidden = !answer;
      fill(this.#invite, answer && invitePanel(answer));
    }
  }

  /** @param {Standings} standings */
  #draw(standings) {
    const { title, cost, entrants, most_entrants, sit_and_go, phase, left, average_stack, prizes } =
      standings;
    /** @type {[string, string][]} */
    const facts = [
      ["Buy-in", count(cost)],
      ["Entrants", sit_and_go ? `${entrants} of ${most_entrants}` : count(entrants)],
    ];
    if (phase === "running") facts.push(["Left", count(left)], ["Average", count(average_stack)]);
    fill(
      this.#sign,
      h("div", {}, h("h1", {}, nameOf(standings)), h("p", {}, capital(title))),
      h("div", {}, clock(standings)),
      figures(facts),
    );
    fill(this.#actions, this.#choices(standings));
    fill(this.#standings, standingsGrid(standings));
    const paid = prizes.map((chips, at) => [ordinal(at + 1), count(chips)]);
    fill(
      this.#prizes,
      paid.length ? grid(["Place", "Chips"], paid) : note("The prizes grow with the entries."),
    );
  }

  /** @param {string} line */
  async #act(line) {
    await act(line);
    await this.load();
  }

  /** @param {Standings} standings */
  #choices({ phase, registered, entry_is_open, host, rows, private: hidden }) {
    const number = this.#number;
    const own = rows.find(({ me }) => me);
    const playing = phase === "running" && Boolean(own?.stack);
    const hosting = phase === "open" && host === room.me?.name;
    const mayEnter = entry_is_open && (phase === "open" ? !registered : !playing);
    const primary = { class: "primary" };
    const deal = playing && room.deals.get(number);
    const schedule = async () => {
      const minutes = await askText("Begin in how many minutes?");
      if (minutes) await this.#act(`${number} begin in ${minutes}m`);
    };
    const cancel = async () =>
      (await confirm("Call it off, and refund everyone?", "Call it off")) && this.#act(`cancel ${number}`);
    return [
      playing &&
        own?.table &&
        linkButton("To your table", `/table/${own.table}`, { class: "link-button primary" }),
      mayEnter && button("Register", () => this.#act(`register ${number}`), primary),
      hosting && button("Begin now", () => this.#act(`${number} begin`), primary),
      hosting && button("Begin later", schedule),
      phase === "open" && registered && button("Unregister", () => this.#act(`unregister ${number}`)),
      hosting && button("Call it off", cancel),
      playing && !deal && button("Offer a deal", () => act("chop", own?.table ?? undefined)),
      ...(deal ? dealAnswers(number, own?.table ?? undefined) : []),
      hidden && linkButton("Ledger", `/tournaments/${number}/ledger`),
      deal && note(deal.text),
    ];
  }
}

customElements.define("tournament-screen", TournamentScreen);
