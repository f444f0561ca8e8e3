// The tutor's words since the learner last moved, above the felt, where a phone shows them too.

import { h } from "../app/dom.js";
import { clearToasts } from "../app/notices.js";
import { act } from "../app/requests.js";
import { room } from "../app/room.js";
import { button, iconButton } from "../parts/forms.js";

/** @import { PokerView } from "../protocol.js" */

const TUTOR = "Tutor: ";
const HINT = "Hint: ";
const OFF = "The tutor is off.";

/**
 * By table. It is kept here, as the first words come before the felt is made. After the learner's move
 * the next words replace these; a hand that begins with none means that the tutor is off.
 * @type {Map<number, { words: string[], moved?: boolean, over?: boolean }>}
 */
const told = new Map();

room.on("text", ({ text, table }) => {
  if (text === OFF) told.clear();
  if (table === undefined) return;
  const last = told.get(table);
  if (!text.startsWith(TUTOR) && !(last && text.startsWith(HINT))) return;
  const kept = !last || last.moved || last.over ? [] : last.words;
  told.set(table, { words: [...kept, text.replace(TUTOR, "")] });
});
room.on("event", ({ name, table, player }) => {
  const last = table === undefined ? undefined : told.get(table);
  if (last && name === "poker.hand_began") last.over = true;
  if (last && player === room.me?.name && /^poker\.(check|call|bet|raise|fold|draw|discard|pay)$/.test(name))
    last.moved = true;
});
room.on("view", ({ table }) => told.get(table)?.over && told.delete(table));
room.on("gone", ({ table }) => told.delete(table));
room.on("state", () => room.me || told.clear());

export class TutorStrip extends HTMLElement {
  #table = 0;
  // The talk speaks these words already.
  #words = h("div", {
    class: "tutor-words",
    role: "log",
    "aria-live": "off",
    "aria-label": "Tutor",
    tabindex: 0,
  });
  #hint = button("Hint", () => act("hint", this.#table));
  #life = new AbortController();
  #resized = new ResizeObserver(() => this.#showNewest());

  connectedCallback() {
    const off = iconButton("close", "Turn the tutor off", () => act("tutor off"));
    this.replaceChildren(this.#words, h("div", { class: "tutor-buttons" }, this.#hint, off));
    this.#life = new AbortController();
    this.#resized.observe(this.#words);
    room.on("text", () => this.#draw(), this.#life.signal);
    this.#draw();
  }

  disconnectedCallback() {
    this.#life.abort();
    this.#resized.disconnect();
  }

  /** @param {PokerView} view */
  set view({ table, moves, seats }) {
    this.#table = table;
    this.#hint.disabled = !moves.length || !seats.every((seat) => seat.me || seat.ai);
    this.#draw();
  }

  #draw() {
    const words = told.get(this.#table)?.words ?? [];
    const box = this.#words;
    this.hidden = !words.length;
    if ([...box.children].some((line, at) => line.textContent !== words[at])) box.replaceChildren();
    const fresh = words.slice(box.children.length).map((text) => h("p", {}, text));
    box.append(...fresh);
    if (!fresh.length) return;
    clearToasts(); // One would repeat the words, and cover them.
    this.#showNewest();
  }

  #showNewest() {
    const newest = this.#words.lastElementChild;
    if (newest instanceof HTMLElement) this.#words.scrollTop = newest.offsetTop;
  }
}

customElements.define("tutor-strip", TutorStrip);
