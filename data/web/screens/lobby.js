// The lobby: ways to start playing, what is going on, and who is here.

import { fill, h } from "../app/dom.js";
import { capital, count, when } from "../app/format.js";
import { act, ask } from "../app/requests.js";
import { room } from "../app/room.js";
import { go } from "../app/router.js";
import { button, field, form, gameChoices, gameSelect, linkButton, offer } from "../parts/forms.js";
import { icon } from "../parts/icons.js";
import { column, item, list, net, note, panel } from "../parts/layout.js";
import { TalkBox } from "../parts/talk-box.js";
import { Screen } from "./screen.js";

/** @import { Figures, Leader, Lobby, LobbyTable, LobbyTournament } from "../protocol.js" */

const OPPONENTS = 3;

/** @param {LobbyTable} table */
function tableItem({ table, title, stakes, seated, seats, practice, bots }) {
  const about = [
    `Table ${table}`,
    stakes,
    `${seated} of ${seats} seats`,
    practice && "practice chips",
    bots && "bots may sit",
  ];
  /** @param {string} label @param {string} verb */
  const way = (label, verb) =>
    button(label, () => act(`${verb} ${table}`), { "aria-label": `${label} table ${table}` });
  const ways = room.views.has(table)
    ? [linkButton("Return", `/table/${table}`, { "aria-label": `Return to table ${table}` })]
    : [seated > 0 && way("Watch", "watch"), seated < seats && way("Join", "join")];
  return item(capital(title), about.filter(Boolean).join(" · "), ...ways);
}

/** @param {LobbyTournament} tournament */
function tournamentItem({ name, about, line }) {
  const enter = async () => (await act(line)) && go("/tournaments");
  return item(name, about, button("Register", enter, { "aria-label": `Register for ${name}` }));
}

/** @param {string} title @param {Leader[]} leaders */
function leaderList(title, leaders) {
  const rows = leaders.slice(0, 5).map((leader) => h("li", {}, h("span", {}, leader.name), net(leader.net)));
  return [
    h("h3", {}, title),
    rows.length ? h("ol", { class: "leaders" }, rows) : note("Nobody is ahead yet."),
  ];
}

/** @param {Parameters<typeof icon>[0]} picture @param {string} title @param {string} about */
const tile = (picture, title, about) => [icon(picture), h("b", {}, title), h("small", {}, about)];

export class LobbyScreen extends Screen {
  #game = gameSelect();
  #wallet = h("p", {}, "\u00a0");
  #tables = h("div");
  #tournaments = h("div");
  #house = h("div");
  #here = h("p", { class: "note" });
  #leaders = h("div", { class: "stack" });
  #news = h("div");

  open() {
    const tiles = h(
      "div",
      { class: "tiles" },
      linkButton(tile("people", "Host a night", "A private table, and a link to send"), "/host", {
        class: "tile",
      }),
      linkButton(tile("cup", "Sit-and-go", "Play down to one winner"), "/tournaments", { class: "tile" }),
      linkButton(tile("machine", "Casino", "Video poker and pai gow"), "/casino", { class: "tile" }),
      linkButton(tile("study", "Learn", "Lessons, and a tutor"), "/learn", { class: "tile" }),
    );
    this.show(
      "Lobby",
      h(
        "div",
        { class: "columns lopsided" },
        column(
          this.#welcome(),
          tiles,
          panel("Poker tables", this.#tables),
          panel("Tournaments", this.#tournaments),
          panel("Against the house", this.#house),
        ),
        column(
          panel("Chat", this.#here, new TalkBox()),
          panel("Leaders", this.#leaders),
          panel("News", this.#news),
        ),
      ),
    );
    this.on("lobby", (lobby) => this.#draw(lobby));
    this.signal.addEventListener("abort", () => ask("lobby_off"));
  }

  async load() {
    const [lobby, games, figures] = await Promise.all([ask("lobby"), ask("games"), ask("figures")]);
    if (lobby.answer) this.#draw(lobby.answer);
    if (games.answer) offer(this.#game, gameChoices(games.answer.games), this.#game.value);
    if (figures.answer) this.#drawFigures(figures.answer);
  }

  #welcome() {
    const play = form(
      () => this.#play(),
      { class: "row" },
      field("Game, against AIs", this.#game),
      h("button", { class: "primary" }, "Play now"),
    );
    return h(
      "section",
      { class: "green-panel welcome" },
      h("div", { class: "stack" }, h("h1", {}, `Welcome, ${room.me?.name}`), this.#wallet, play),
      h("img", { src: "art/fan.svg", alt: "", width: 300, height: 170 }),
    );
  }

  #play() {
    return act([`start ${this.#game.value}`, `maxai ${OPPONENTS}`, `minai ${OPPONENTS}`, "deal"]);
  }

  /** @param {Lobby} lobby */
  #draw({ tables, tournaments, online, names, news }) {
    const poker = tables.filter(({ game }) => game === "poker");
    const house = tables.filter(({ game }) => game !== "poker");
    fill(this.#tables, list(poker.map(tableItem), "None is open. Play now opens one that others can join."));
    fill(this.#house, list(house.map(tableItem), "The house has no table open."));
    fill(this.#tournaments, list(tournaments.map(tournamentItem), "None is taking entries."));
    fill(this.#here, `${count(online)} here: ${names.join(", ")}${online > names.length ? "…" : ""}`);
    const headlines = news.map(({ at, text }) => item(text, when(at)));
    fill(this.#news, list(headlines, "A quiet day so far."));
  }

  /** @param {Figures} figures */
  #drawFigures({ chips, month_leaders, leaders }) {
    fill(this.#wallet, "You have ", h("b", {}, count(chips)), " chips of play money.");
    fill(this.#leaders, leaderList("This month", month_leaders), leaderList("All time", leaders));
  }
}

customElements.define("lobby-screen", LobbyScreen);
