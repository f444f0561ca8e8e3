// What the page knows of the room. Screens listen here, for a message's type or for "state" and "line".

import { Connection } from "./connection.js";

/** @import { Chat, Happened, Message, PokerView, View, Welcome } from "../protocol.js" */
/** @typedef {Omit<Chat, "type" | "at"> & { kind: "chat" | "text" | "refusal" }} Line */
/** @typedef {{ [M in Message as M["type"]]: M } & { state: null, line: Line }} News */

export const LINES_KEPT = 300;

/** @template T @param {T[]} list @param {T} item */
function append(list, item) {
  if (list.push(item) > LINES_KEPT) list.shift();
}

/** The felt shows whose turn it is, and says so. @param {Happened} event */
export const isWorthTelling = ({ name, text }) =>
  text !== "" && name !== "poker.turn_began" && name !== "poker.your_turn";

class Room {
  name = "pokerdoor";
  /** @type {Welcome | null} */
  me = null;
  /** @type {number | null} */
  main = null;
  /** @type {Map<number, View>} */
  views = new Map();
  /** Chat, and the answers to commands. @type {Line[]} */
  lines = [];
  /** What has happened at each table. @type {Map<number, Happened[]>} */
  logs = new Map();
  /** The deal on offer in each tournament. @type {Map<number, { text: string, agreed: Set<string> }>} */
  deals = new Map();
  connection = new Connection(
    (message) => this.#receive(message),
    () => this.#stateChanged(),
  );
  #news = new EventTarget();

  get online() {
    return this.connection.state === "in";
  }

  /**
   * @template {keyof News} T
   * @param {T} type @param {(news: News[T]) => unknown} listener @param {AbortSignal} [signal]
   */
  on(type, listener, signal) {
    this.#news.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), {
      signal,
    });
  }

  /** @param {Line} line */
  addLine(line) {
    append(this.lines, line);
    this.#tell("line", line);
  }

  /** @param {keyof News} type @param {unknown} detail */
  #tell(type, detail) {
    this.#news.dispatchEvent(new CustomEvent(type, { detail }));
  }

  #stateChanged() {
    if (this.connection.state === "out") {
      this.me = this.main = null;
      this.views.clear();
      this.logs.clear();
      this.deals.clear();
      this.lines = [];
    }
    this.#tell("state", null);
  }

  /** @param {Message} message */
  #receive(message) {
    switch (message.type) {
      case "hello":
        this.name = message.room;
        break;
      case "welcome":
        this.me = message;
        for (const table of this.views.keys()) {
          if (!message.tables.includes(table)) this.#receive({ type: "gone", table });
        }
        break;
      case "view":
        this.views.set(message.table, message);
        break;
      case "gone":
        this.views.delete(message.table);
        this.logs.delete(message.table);
        break;
      case "main":
        this.main = message.table;
        break;
      case "chat":
        this.addLine({ ...message, kind: "chat" });
        break;
      case "text":
        this.addLine({ ...message, kind: "text" });
        break;
      case "event":
        this.#noteDeal(message);
        if (isWorthTelling(message)) this.#log(message);
        break;
    }
    this.#tell(message.type, message);
  }

  /** @param {Happened} event */
  #noteDeal({ name, tournament, text, player = "" }) {
    if (tournament === undefined) return;
    if (name === "tournament.chop_off") this.deals.delete(tournament);
    if (name !== "tournament.chop_offered") return;
    const agreed = this.deals.get(tournament)?.agreed ?? new Set();
    this.deals.set(tournament, { text: text.split("\n")[0], agreed: agreed.add(player) });
  }

  /** @param {Happened} event */
  #log(event) {
    if (event.table === undefined) return this.addLine({ kind: "text", text: event.text });
    const log = this.logs.get(event.table) ?? [];
    append(log, event);
    this.logs.set(event.table, log);
  }
}

export const room = new Room();

/** @param {View | undefined} view @returns {view is PokerView} */
export const isPoker = (view) => view?.game === "poker";

/** @param {View} view */
export const titleOf = (view) => (isPoker(view) ? view.terms.title : view.title);
