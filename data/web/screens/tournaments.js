// The list of tournaments, and the form that opens one.

import { fill, h } from "../app/dom.js";
import { capital, counted } from "../app/format.js";
import { act, ask } from "../app/requests.js";
import { room } from "../app/room.js";
import { go } from "../app/router.js";
import {
  field,
  form,
  gameChoices,
  gameSelect,
  linkButton,
  numberInput,
  offer,
  toggle,
} from "../parts/forms.js";
import { columns, heading, item, list, panel } from "../parts/layout.js";
import { Screen } from "./screen.js";
import { nameOf, PHASES } from "./tournament.js";

/** @import { Standings } from "../protocol.js" */

/** @param {Standings} standings */
function listed(standings) {
  const { tournament, title, phase, cost, entrants, registered } = standings;
  const name = nameOf(standings);
  const about = [
    capital(title),
    `${counted(cost, "chip")} to enter`,
    counted(entrants, "entrant"),
    PHASES[phase],
  ];
  if (registered) about.push("You are in");
  return item(
    name,
    about.join(" · "),
    linkButton("Open", `/tournaments/${tournament}`, { "aria-label": `Open ${name}` }),
  );
}

export class TournamentsScreen extends Screen {
  #list = h("div");
  #game = gameSelect();
  #pace = offer(h("select"), [["standard", "standard"]], "standard");
  #hasGames = false;

  open() {
    this.show(
      "Tournaments",
      heading("Tournaments"),
      columns(panel("Now and next", this.#list), panel("Start your own", this.#form())),
    );
    this.reloadEvery(5);
  }

  async load() {
    const { answer } = await ask("tournaments");
    if (answer) fill(this.#list, list(answer.tournaments.map(listed), "There is none yet. Start one!"));
    const games = this.#hasGames ? undefined : (await ask("games")).answer;
    if (!games) return;
    this.#hasGames = true;
    offer(this.#game, gameChoices(games.games), this.#game.value);
    offer(
      this.#pace,
      games.structures.map((name) => [name, name]),
      this.#pace.value,
    );
  }

  #form() {
    const kind = offer(
      h("select"),
      [
        ["sng", "Sit-and-go: begins when full"],
        ["tournament", "Tournament: begins when you say"],
      ],
      "sng",
    );
    const buyIn = numberInput(100, { required: true });
    const entrants = numberInput("", { min: 2, placeholder: "Usual" });
    const hidden = toggle("Private: by invite, for home chips", false);
    const create = async () => {
      if (
        !(await act(
          `start ${hidden.input.checked ? "private " : ""}${kind.value} ${this.#game.value} ${buyIn.value}`,
        ))
      )
        return;
      // These go to the caller's newest tournament.
      await act([
        this.#pace.value !== "standard" && `levels ${this.#pace.value}`,
        entrants.value !== "" && `entrants ${entrants.value}`,
      ]);
      const all = (await ask("tournaments")).answer?.tournaments ?? [];
      const own = all.filter(({ host }) => host === room.me?.name).map(({ tournament }) => tournament);
      if (own.length) go(`/tournaments/${Math.max(...own)}`);
    };
    return form(
      create,
      {},
      field("Kind", kind),
      field("Game", this.#game),
      h(
        "div",
        { class: "fields" },
        field("Buy-in", buyIn),
        field("Entrants", entrants),
        field("Pace", this.#pace),
      ),
      hidden.row,
      h("button", { class: "primary" }, "Create"),
    );
  }
}

customElements.define("tournaments-screen", TournamentsScreen);
