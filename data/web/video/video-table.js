/** `<video-table>`: a video poker machine. It sends its own moves, as it shows their refusals on its glass. */

import { h } from "../app/dom.js";
import { speak } from "../app/notices.js";
import { accepted, ask, command } from "../app/requests.js";
import { room } from "../app/room.js";
import { playWin, rightClickPresses, showsHints, switchOn } from "../decor/decor.js";
import { button } from "../parts/forms.js";
import { cardName } from "../table/card-art.js";
import { BUTTONS, Buttons } from "./buttons.js";
import { DoubleClickGuard } from "./double-click.js";
import { openFigures } from "./figures.js";
import { Glass, messageOf } from "./glass.js";
import { Hand } from "./hand.js";
import { hintFor, openHelp } from "./help.js";
import { openMenu } from "./menu.js";
import { openTrainer } from "./trainer.js";

/** @import { Happened } from "../protocol.js" */
/** @import { Name } from "./buttons.js" */
/** @import { MachineView } from "./wire.js" */

const TYPING = "input, textarea, select, [contenteditable]";

/** The switchings-on that have had their splash. @type {WeakSet<Happened>} */
const greeted = new WeakSet();

export class VideoTable extends HTMLElement {
  /** @type {MachineView | undefined} */
  #view;
  #busy = false;
  /** The line that awaits its reply. */
  #sending = "";
  /** Presses of Bet 1 that came while the last was on its way. */
  #raises = 0;
  #refusal = "";
  /** The deal or result that was last announced. @type {string | undefined} */
  #announced;
  #life = new AbortController();
  #guard = new DoubleClickGuard(this);
  #glass = new Glass();
  #hand = new Hand(
    (place) => this.#toggle(place),
    () => this.#show(),
  );
  #buttons = new Buttons((name, event) => this.#guard.allows(event) && this.#press(name));
  #hintButton = button("Hint", () => this.#advise(), { "data-part": "hint", "aria-keyshortcuts": "H" });
  #hintArea = h("p", { class: "vp-hint" }, hintFor(null));

  connectedCallback() {
    if (!this.firstChild) this.#build();
    this.#life = new AbortController();
    const { signal } = this.#life;
    document.addEventListener("keydown", (event) => this.#keyed(event), { signal });
    document.addEventListener("decor-changed", () => this.#show(), { signal });
  }

  disconnectedCallback() {
    this.#life.abort();
    this.#hand.stop();
  }

  #build() {
    const { name, pays, message, meters } = this.#glass;
    const menu = button("Menu", () => this.#view && openMenu(this.#view), { "data-part": "menu" });
    const head = h("div", { class: "vp-head" }, name, this.#hintButton, menu);
    const parts = [head, pays, message, this.#hand.element, meters, this.#buttons.element, this.#hintArea];
    this.classList.add("casino-floor");
    this.append(h("div", { class: "vp-cabinet" }, parts));
    for (const type of ["pointerover", "focusin"]) {
      this.addEventListener(type, ({ target }) => {
        this.#hintArea.textContent = hintFor(target);
      });
    }
    this.#hand.element.addEventListener("contextmenu", (event) => this.#rightClicked(event));
    // A tool that was clicked mustn't take Enter from the four buttons.
    head.addEventListener("mousedown", (event) => event.preventDefault());
  }

  get view() {
    return this.#view;
  }

  set view(view) {
    const before = this.#view;
    this.#view = view;
    if (!view) return;
    if (view.turn !== before?.turn) this.#refusal = "";
    this.#hand.follow(view);
    this.#show();
    if (!before && view.mine) queueMicrotask(() => this.#arrive(view));
  }

  /** Settles once the view's cards have turned. */
  get revealed() {
    return this.#hand.revealed;
  }

  /** True while cut off. */
  get busy() {
    return this.#busy;
  }

  set busy(busy) {
    this.#busy = busy;
    this.#show();
  }

  /** @param {Happened} event */
  happened({ name, text }) {
    if (name === "video.machine_off" && text && this.#view) openFigures(this.#view, text);
    if (name === "video.pays_changed" || name === "video.units_set") speak(text);
  }

  /** @param {MachineView} view */
  #arrive(view) {
    if (!document.querySelector("dialog[open]")) this.#buttons.choose("deal");
    const opening = room.logs.get(view.table)?.find(({ name }) => name === "video.machine_on");
    if (!opening || greeted.has(opening)) return;
    greeted.add(opening);
    switchOn(this);
  }

  /** @param {string} line */
  #move(line) {
    return this.#busy ? undefined : this.#view?.moves.findLast((move) => move.line === line);
  }

  get #mayHold() {
    return Boolean(this.#move("hold")) && !this.#sending;
  }

  /** @returns {Name[]} */
  get #lit() {
    if (this.#hand.turning || (this.#sending && !this.#sending.startsWith("bet"))) return [];
    return this.#move("deal") ? BUTTONS.map(([name]) => name) : this.#move("hold") ? ["deal"] : [];
  }

  #show() {
    const view = this.#view;
    if (!view) return;
    const { turning } = this.#hand;
    this.#glass.show(view, turning, this.#refusal);
    this.#hand.show(view, this.#mayHold);
    this.#buttons.show(this.#lit, view.hand?.held === null);
    this.#buttons.element.hidden = this.#hintButton.hidden = !view.mine;
    this.#hintButton.ariaDisabled = String(!this.#mayHold);
    this.#hintArea.hidden = !view.mine || !showsHints();
    this.classList.toggle("won", !turning && Boolean(view.hand?.won));
    if (!turning) this.#announce(view);
  }

  /** @param {MachineView} view */
  #announce(view) {
    const { hand, cards, unit_chips } = view;
    if (hand?.held && hand.won === null) return;
    const [before, news] = [this.#announced, `${hand?.hand} ${hand?.won}`];
    this.#announced = news;
    if (!hand || before === undefined || before === news) return;
    this.#guard.changed();
    speak([cards.map(cardName).join(", "), ...messageOf(view)].filter(Boolean).join(". "));
    if (hand.won) playWin(hand.won / unit_chips);
  }

  /** @param {number} place */
  #toggle(place) {
    if (!this.#mayHold) return;
    this.#hand.toggle(place);
    speak(`Card ${place} ${this.#hand.held.includes(place) ? "held" : "let go"}`);
    this.#holdsChanged();
  }

  #holdsChanged() {
    this.#refusal = "";
    this.#guard.lift();
    this.#show();
  }

  /** @param {Name} name */
  #press(name) {
    const view = this.#view;
    if (!view || !this.#lit.includes(name)) return;
    const most = this.#move("bet")?.max ?? 0;
    const next = (view.units % most) + 1;
    if (name === "one" && this.#sending) this.#raises++;
    else if (name === "one") this.#send(`${next === most ? "deal" : "bet"} ${next}`);
    else if (name === "max") this.#send(`deal ${most}`);
    else if (name === "quit") this.#send("quit");
    else this.#send(this.#move("hold") ? `hold ${this.#hand.held.join(" ") || "none"}` : "deal");
  }

  /** @param {string} line */
  async #send(line) {
    if (!line.startsWith("bet")) this.#guard.pressed();
    this.#sending = line;
    this.#refusal = "";
    this.#show();
    const reply = await command(line, { table: this.#view?.table, turn: this.#view?.turn });
    if (this.#sending !== line) return; // A deal has followed this bet.
    this.#sending = "";
    if (!reply.ok) {
      this.#refusal = reply.message ?? "";
      this.#guard.changed();
      speak(this.#refusal);
    }
    this.#show();
    const raises = reply.ok && line.startsWith("bet") ? this.#raises : 0;
    this.#raises = Math.max(0, raises - 1);
    if (raises) this.#press("one");
  }

  async #advise() {
    if (!this.#mayHold) return;
    const reply = await ask("trainer", this.#view?.table);
    const view = this.#view;
    if (!accepted(reply) || !view || !this.isConnected || reply.answer?.hand !== view.turn) return;
    if (document.querySelector("dialog[open]")) return;
    openTrainer(view, reply.answer.holds, this.#hand.held, (places) => {
      if (this.#view?.turn !== view.turn) return;
      this.#hand.held = places;
      this.#buttons.choose("deal");
      this.#holdsChanged();
    });
  }

  /** @param {MouseEvent} event */
  #rightClicked(event) {
    if (!rightClickPresses() || !this.#view?.mine) return;
    event.preventDefault();
    // A finger that rests on a card also asks for a context menu.
    if (event.button === 2 && this.#guard.allows(event)) this.#press(this.#buttons.current);
  }

  /** @param {KeyboardEvent} event */
  #keyed(event) {
    const { target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    if (target.matches(TYPING) || document.querySelector("dialog[open], table-side.open")) return;
    const action = this.#actionFor(event.key, target);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  }

  /** @param {string} key @param {Element} target @returns {(() => unknown) | undefined} */
  #actionFor(key, target) {
    if (key === "F1") return () => openHelp(target);
    if (!this.#view?.mine) return;
    if (/^[1-5]$/.test(key)) return () => this.#toggle(Number(key));
    if (key.toUpperCase() === "H") return () => this.#advise();
    const named = BUTTONS.find(([, , letter]) => letter === key.toUpperCase());
    if (named) return () => this.#press(named[0]);
    if (target.closest("a, button, summary, table-side") && !this.#buttons.element.contains(target)) return;
    if (key === "Enter" || key === " ") return () => this.#press(this.#buttons.current);
    if (key === "ArrowLeft" || key === "ArrowRight")
      return () => this.#buttons.step(key === "ArrowLeft" ? -1 : 1);
  }
}

customElements.define("video-table", VideoTable);
