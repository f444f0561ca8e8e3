// The sysop's desk: tables, callers, nodes, settings and the audit trail.

import { askText, confirm } from "../app/dialogs.js";
import { fill, h } from "../app/dom.js";
import { capital, counted, when } from "../app/format.js";
import { act, ask } from "../app/requests.js";
import { room } from "../app/room.js";
import { button } from "../parts/forms.js";
import { column, columns, heading, item, list, panel } from "../parts/layout.js";
import { Screen } from "./screen.js";

/** @import { Setting, SysopCaller, SysopTable } from "../protocol.js" */

export class SysopScreen extends Screen {
  #tables = h("div");
  #callers = h("div");
  #nodes = h("div");
  #audit = h("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": "Audit trail" });
  #settings = h("div", { class: "scrolls" });
  #search = h("input", { type: "search", "aria-label": "Find a setting", placeholder: "Find a setting" });
  /** @type {Setting[]} */
  #allSettings = [];

  open() {
    this.#search.addEventListener("input", () => this.#drawSettings());
    this.reloadEvery(10);
  }

  async load() {
    const reply = await ask("sysop");
    if (!reply.answer) return this.refused(reply);
    const { tables, callers, nodes, audit, settings } = reply.answer;
    if (!this.#tables.isConnected) {
      this.show(
        "Sysop",
        heading(
          "Sysop",
          button("Broadcast", () => this.#askThen("Tell every caller", "/broadcast")),
        ),
        columns(
          column(panel("Tables", this.#tables), panel("Callers", this.#callers), panel("Nodes", this.#nodes)),
          column(panel("Settings", this.#search, this.#settings), panel("Audit trail", this.#audit)),
        ),
      );
    }
    fill(
      this.#tables,
      list(
        tables.map((table) => this.#table(table)),
        "No table is open.",
      ),
    );
    fill(
      this.#callers,
      list(
        callers.map((caller) => this.#caller(caller)),
        "Nobody is online.",
      ),
    );
    const running = nodes.map((node) =>
      item(node.name, `${counted(node.callers, "caller")} · seen ${when(node.seen_at)}`),
    );
    fill(this.#nodes, list(running, "No node has reported."));
    fill(
      this.#audit,
      list(
        audit.map(({ at, by, text }) => item(text, `${by} · ${when(at)}`)),
        "Nothing yet.",
      ),
    );
    this.#allSettings = settings;
    this.#drawSettings();
  }

  /** @param {string} line */
  async #act(line) {
    await act(line);
    await this.load();
  }

  /** @param {string} question @param {string} start of the command, which the answer ends */
  async #askThen(question, start) {
    const rest = await askText(question);
    if (rest !== undefined) await this.#act(`${start} ${rest}`.trim());
  }

  /** @param {SysopTable} table */
  #table({ table, title, players, private: hidden }) {
    const question = `Void the hand at table ${table}, return every chip and close it?`;
    const kill = async () => (await confirm(question, "Kill")) && this.#act(`kill ${table}`);
    return item(
      `${table}. ${capital(title)}${hidden ? " (private)" : ""}`,
      players.join(", "),
      button("Kill", kill, { class: "danger", "aria-label": `Kill table ${table}` }),
    );
  }

  /** @param {SysopCaller} caller */
  #caller({ name, transport, address, node, since, owner }) {
    /** @param {string} verb @param {string} wanted */
    const action = (verb, wanted) =>
      button(verb, () => this.#askThen(`${verb} ${name}. If you like, give ${wanted}`, `/${verb} ${name}`), {
        "aria-label": `${verb} ${name}`,
      });
    const timed = "a time such as 12h, and a reason";
    const actions =
      name === room.me?.name ? [] : [action("Kick", "a reason"), action("Mute", timed), action("Ban", timed)];
    return item(
      name,
      [owner && `${owner}'s bot`, transport, address, node, `since ${when(since)}`]
        .filter(Boolean)
        .join(" · "),
      ...actions,
    );
  }

  #drawSettings() {
    const wanted = this.#search.value.trim().toLowerCase();
    const found = this.#allSettings.filter(({ key, about }) =>
      `${key} ${about}`.toLowerCase().includes(wanted),
    );
    const rows = found.map(({ key, value, about }) => {
      const change = () => this.#askThen(`A new value for ${key}, or DEFAULT`, `config ${key}`);
      return item(`${key}: ${value}`, about, button("Change", change, { "aria-label": `Change ${key}` }));
    });
    fill(this.#settings, list(rows, "No setting matches."));
  }
}

customElements.define("sysop-screen", SysopScreen);
