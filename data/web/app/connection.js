// The line to the server: requests and their replies, logging in again, and noticing that it is dead.

import { keep, recall } from "./storage.js";

/** @import { Bye, Message, Reply, Request, Welcome } from "../protocol.js" */
/** @typedef {"out" | "calling" | "in" | "cut off" | "ended"} State */

const PING_EVERY_MS = 15_000;
const PATIENCE_MS = 8_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 8_000;
const UNREACHABLE = "The room can't be reached. Try again in a moment.";

/** @param {string} message @returns {Reply} */
const cutOff = (message) => ({ type: "reply", id: null, ok: false, code: "cut_off", message });

export class Connection {
  /** @type {State} */
  state = "out";
  /** Why the last call ended. */
  farewell = "";
  /** Why the server last closed the line, as when it is full. It may take the next call. */
  refusal = "";

  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<Reply["id"], (reply: Reply) => void>} */
  #pending = new Map();
  /** @type {((greeted: boolean) => void)[]} */
  #awaitingHello = [];
  #greeted = false;
  #lastId = 0;
  #failures = 0;
  #retry = 0;
  #deadline = 0;
  #clockOffset = 0;
  #onMessage;
  #onState;

  /** @param {(message: Message) => void} onMessage @param {() => void} onState */
  constructor(onMessage, onState) {
    this.#onMessage = onMessage;
    this.#onState = onState;
  }

  start() {
    setInterval(() => this.#ping(), PING_EVERY_MS);
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#ping());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    this.call();
  }

  /** Open the line, and log in if there is a token. */
  call() {
    this.#become(recall("token") ? "calling" : "out");
    this.#open();
  }

  /** The server's time, in seconds. */
  now = () => Date.now() / 1000 + this.#clockOffset;

  /** Nothing is queued or sent again, so no move can be made twice. @param {Request} request */
  async send(request) {
    return this.state === "in" ? this.#send(request) : cutOff("You are cut off, so that wasn't sent.");
  }

  /** Log in, sign up or come as a guest. @param {Request} request */
  async enter(request) {
    if (!this.#greeted) {
      this.#open();
      const greeted = await new Promise((resolve) => this.#awaitingHello.push(resolve));
      if (!greeted) return cutOff(this.refusal || this.farewell || UNREACHABLE);
    }
    const reply = await this.#send(request);
    if (!reply.ok) return reply;
    // The welcome and the views follow the reply. Once a ping is answered, they have all come.
    const pong = await this.#send({ type: "ping" });
    if (!pong.ok) return pong;
    this.#failures = 0;
    this.farewell = "";
    this.#become("in");
    return reply;
  }

  /** @param {Request} request @returns {Promise<Reply>} */
  #send(request) {
    const id = ++this.#lastId;
    this.#socket?.send(JSON.stringify({ ...request, id }));
    return new Promise((resolve) => this.#pending.set(id, resolve));
  }

  /** @param {State} state */
  #become(state) {
    this.state = state;
    this.#onState();
  }

  #open() {
    if (this.#socket) return;
    clearTimeout(this.#retry);
    const url = new URL("ws", document.baseURI);
    const prefix = new URL(".", url).pathname; // for invite links
    if (prefix !== "/") url.searchParams.set("prefix", prefix);
    url.protocol = url.protocol.replace("http", "ws");
    this.#socket = new WebSocket(url);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = ({ reason }) => this.#drop(reason);
    this.#expectWord();
  }

  #expectWord() {
    this.#deadline ||= setTimeout(() => this.#drop(), PATIENCE_MS);
  }

  #stopExpecting() {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }

  /** @param {Message} message */
  #receive(message) {
    this.#stopExpecting();
    if ("now" in message && message.now) this.#clockOffset = message.now - Date.now() / 1000;
    if (message.type === "hello") this.#greet();
    else if (message.type === "welcome") this.#remember(message);
    else if (message.type === "bye") this.#part(message);
    else if (message.type === "reply") {
      this.#pending.get(message.id)?.(message);
      this.#pending.delete(message.id);
    }
    this.#onMessage(message);
  }

  /** A login by token isn't told its personal code, so that is kept beside the token. @param {Welcome} welcome */
  #remember(welcome) {
    if (welcome.guest && welcome.token === recall("token")) welcome.personal_code ||= recall("personal code");
    keep("token", welcome.token);
    keep("personal code", welcome.personal_code ?? "");
  }

  async #greet() {
    this.#greeted = true;
    for (const resolve of this.#awaitingHello.splice(0)) resolve(true);
    if (this.state === "out") return;
    const reply = await this.enter({ type: "login", token: recall("token") });
    if (reply.ok || reply.code === "cut_off") return;
    // Only a refusal of the token itself is final: a busy server is tried again.
    if (["bad_login", "forbidden"].includes(reply.code ?? "")) this.#forget(reply.message ?? "");
    else this.#drop(reply.message);
  }

  /** @param {string} farewell */
  #forget(farewell) {
    keep("token", "");
    keep("personal code", "");
    this.farewell = farewell;
    this.#become("out");
  }

  /** @param {Bye} bye */
  #part({ cause, text }) {
    if (cause === "logoff") this.#forget("");
    else if (cause !== "restarting" && this.state !== "out") {
      this.farewell = text;
      this.#become("ended");
    } else if (cause === "ejected" || cause === "closed") this.farewell = text;
    this.#drop();
  }

  #drop(refusal = "") {
    this.refusal = refusal;
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#greeted = false;
    this.#stopExpecting();
    for (const resolve of this.#awaitingHello.splice(0)) resolve(false);
    for (const resolve of this.#pending.values())
      resolve(cutOff(refusal || "The line dropped before the room answered."));
    this.#pending.clear();
    if (this.state === "out" || this.state === "ended") return;
    this.#become("cut off");
    // The spread keeps a whole room from calling a restarted server at once.
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#retry = setTimeout(() => this.#open(), wait * (0.5 + Math.random() / 2));
  }

  #wake() {
    if (this.state === "cut off") this.#open();
    else this.#ping();
  }

  #ping() {
    if (this.state !== "in") return;
    this.#send({ type: "ping" });
    this.#expectWord();
  }
}
