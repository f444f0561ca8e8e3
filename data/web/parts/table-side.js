// Beside the felt, or in a drawer on a phone: the table's links, its talk and the hand's log.

import { askText, confirm } from "../app/dialogs.js";
import { fill, h } from "../app/dom.js";
import { capital } from "../app/format.js";
import { toast } from "../app/notices.js";
import { accepted, act, command } from "../app/requests.js";
import { isPoker, isWorthTelling, room, titleOf } from "../app/room.js";
import { timeLeft } from "./countdown.js";
import { dealAnswers } from "./deal.js";
import { Feed } from "./feed.js";
import { button, iconButton, linkButton } from "./forms.js";
import { TalkBox } from "./talk-box.js";

/** @import { Happened, Level, View } from "../protocol.js" */

/** @param {Happened} event */
const logLine = ({ name, text }) => h("p", { "data-event": name }, text);

/** @param {Level} level */
function levelLine({ level, left, ends_at }) {
  return h(
    "small",
    {},
    `Level ${level} · ${left} left`,
    ends_at !== null && [" · next in ", timeLeft(ends_at)],
  );
}

export class TableSide extends HTMLElement {
  #table;
  #talk;
  #log = new Feed("Hand log");
  /** Events whose view has yet to come. @type {Happened[]} */
  #unshown = [];
  /** @type {Promise<unknown>} */
  #logged = Promise.resolve();
  #about = h("div", { class: "item-words" });
  #links = h("div", { class: "row side-links" });
  #tabs = h("div", { class: "segments" });
  #opener = iconButton("talk", "Talk, log and table menu", () =>
    this.#slide(!this.classList.contains("open")),
  );
  #closer = iconButton("close", "Close", () => this.#slide(false));
  #life = new AbortController();

  /** @param {number} table */
  constructor(table) {
    super();
    this.#table = table;
    this.#talk = new TalkBox(table);
  }

  connectedCallback() {
    const head = h("div", { class: "side-head" }, this.#about, this.#closer);
    this.#opener.classList.add("side-opener");
    this.#opener.ariaExpanded = "false";
    this.#log.element.classList.add("hand-log");
    this.append(
      this.#opener,
      h("div", { class: "side-shade", onclick: () => this.#slide(false) }),
      h("div", { class: "side-panel" }, head, this.#links, this.#tabs, this.#log.element, this.#talk),
    );
    this.addEventListener("keydown", (event) => event.key === "Escape" && this.#slide(false));
    this.#choose("talk");
    this.#log.add(...(room.logs.get(this.#table) ?? []).map(logLine));
    const { signal } = this.#life;
    room.on("event", (event) => event.table === this.#table && this.#note(event), signal);
    room.on(
      "event",
      ({ name }) => {
        const view = room.views.get(this.#table);
        if (view && name.startsWith("tournament.chop_")) this.view = view;
      },
      signal,
    );
    room.on("line", (line) => this.#talk.shows(line) && this.#markUnread(!this.#talk.offsetParent), signal);
  }

  disconnectedCallback() {
    this.#life.abort();
  }

  /** @param {Happened} event */
  #note(event) {
    if (!isWorthTelling(event)) return;
    if (isPoker(room.views.get(this.#table))) this.#log.add(logLine(event));
    else this.#unshown.push(event);
  }

  /** The log mustn't give a result away. @param {Promise<unknown>} revealed when the felt's cards have turned */
  logAfter(revealed) {
    const lines = this.#unshown.splice(0).map(logLine);
    this.#logged = Promise.all([this.#logged, revealed]).then(() => this.#log.add(...lines));
  }

  /** @param {View} view */
  set view(view) {
    const poker = isPoker(view) ? view : null;
    const own = poker?.seats.find((seat) => seat.me);
    const againstAis = own && poker?.seats.every((seat) => seat.me || seat.ai);
    const base = `/table/${this.#table}`;
    const runsIt = poker && !poker.level && [poker.dealer, poker.private?.host].includes(room.me?.name);
    fill(
      this.#about,
      h("h2", {}, capital(titleOf(view))),
      poker && h("small", {}, capital(poker.terms.stakes)),
      poker?.level && levelLine(poker.level),
    );
    fill(
      this.#links,
      own && poker?.level && dealAnswers(poker.level.tournament, this.#table),
      runsIt && linkButton(poker.private ? "Host" : "Set up", `${base}/host`),
      poker?.private && !poker.level && linkButton("Ledger", `${base}/ledger`),
      poker?.level && linkButton("Standings", `/tournaments/${poker.level.tournament}`),
      own && !poker?.level && button("Rebuy", () => this.#rebuy()),
      own && own.status !== "sitting out" && button("Sit out", () => act("sitout", this.#table)),
      againstAis && button("Hint", () => this.#explain("hint")),
      poker && button("Rules", () => this.#explain("rules")),
      room.me?.personal_code && linkButton("Your code", "/settings"),
      button("Leave", () => this.#leave()),
    );
  }

  /** @param {string} line of a command that answers in the talk */
  #explain(line) {
    this.#choose("talk");
    return act(line, this.#table);
  }

  async #rebuy() {
    const chips = await askText("Chips to add, or nothing to top up to the buy-in");
    if (chips === undefined) return;
    const reply = await command(`rebuy ${chips}`, { table: this.#table });
    if (reply.code === "unknown_command")
      toast(`A rebuy is a number of chips, and "${chips}" isn't one.`, "bad");
    else accepted(reply);
  }

  async #leave() {
    const view = room.views.get(this.#table);
    const inHand = isPoker(view) && !view.over && view.cards.length > 0;
    const unset = view?.game === "paigow" && view.cards.length > 0 && view.moves.length > 0;
    if (inHand && !(await confirm("Leave the table, and give up this hand?", "Leave"))) return;
    if (unset && !(await confirm("Leave the table, and have this hand set the house way?", "Leave"))) return;
    await act("quit", this.#table);
  }

  /** @param {"talk" | "log"} chosen */
  #choose(chosen) {
    this.dataset.showing = chosen;
    /** @param {"talk" | "log"} name @param {string} label */
    const tab = (name, label) =>
      button(label, () => this.#choose(name), { "aria-pressed": String(name === chosen) });
    fill(this.#tabs, tab("talk", "Talk"), tab("log", "Hand log"));
  }

  /** @param {boolean} unread */
  #markUnread(unread) {
    this.#opener.classList.toggle("unread", unread);
  }

  /** @param {boolean} open */
  #slide(open) {
    this.classList.toggle("open", open);
    this.#opener.ariaExpanded = String(open);
    this.#markUnread(false);
    (open ? this.#closer : this.#opener).focus();
  }
}

customElements.define("table-side", TableSide);
