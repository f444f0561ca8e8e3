import { retitle } from "../app/attention.js";
import { fill, h } from "../app/dom.js";
import { room } from "../app/room.js";
import { linkButton } from "../parts/forms.js";

/** @import { Child } from "../app/dom.js" */
/** @import { News } from "../app/room.js" */
/** @import { Reply } from "../protocol.js" */

/** A screen is made for one visit. What it listens to and repeats ends when it is taken down. */
export class Screen extends HTMLElement {
  #life = new AbortController();

  connectedCallback() {
    this.classList.add("screen");
    this.open();
    if (room.online) this.load();
    this.on("state", () => room.online && this.load());
  }

  disconnectedCallback() {
    this.#life.abort();
  }

  get signal() {
    return this.#life.signal;
  }

  /** Draw what needs no answer from the server. */
  open() {}

  /** Ask the server for the rest. It is called again when a dropped line is back. */
  async load() {}

  /** @param {string} title @param {(Child | Child[])[]} children */
  show(title, ...children) {
    if (!this.isConnected) return;
    retitle(title);
    fill(this, ...children);
  }

  /** In place of a screen whose question was refused. @param {Pick<Reply, "code" | "message">} reply */
  refused({ code, message }) {
    if (code === "cut_off" || code === "rate_limited") return;
    this.showNothing("Nothing to see here", message ?? "");
  }

  /** @param {string} title @param {string} why @param {Child[]} actions */
  showNothing(title, why, ...actions) {
    const row = h(
      "div",
      { class: "row" },
      actions,
      linkButton(room.me?.guest ? "Home" : "To the lobby", "/"),
    );
    this.show(title, h("div", { class: "nothing stack" }, h("h1", {}, title), h("p", {}, why), row));
  }

  /** @template {keyof News} T @param {T} type @param {(news: News[T]) => unknown} listener */
  on(type, listener) {
    room.on(type, listener, this.signal);
  }

  /** Load again now and then, while the screen is in sight. @param {number} seconds */
  reloadEvery(seconds) {
    const timer = setInterval(() => room.online && !document.hidden && this.load(), seconds * 1000);
    this.signal.addEventListener("abort", () => clearInterval(timer));
  }
}
