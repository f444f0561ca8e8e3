// Chat, with a line that takes everything that the terminal does.

import { h } from "../app/dom.js";
import { command } from "../app/requests.js";
import { room } from "../app/room.js";
import { Feed } from "./feed.js";
import { icon } from "./icons.js";

/** @import { Line } from "../app/room.js" */

/** @param {Line} line */
function drawn({ kind, text, name, said, mentioned, whisper }) {
  const inColumns = kind === "text" && / {2}\S/.test(text);
  const classes = [`line-${kind}`, inColumns && "line-columns", (mentioned || whisper) && "line-for-me"];
  const words = name && said && !whisper ? [h("b", {}, name), " ", said] : text;
  return h("p", { class: classes.filter(Boolean).join(" ") }, words);
}

export class TalkBox extends HTMLElement {
  #table;
  #feed;
  #input;
  #life = new AbortController();

  /** @param {number} [table] none for the caller's channel */
  constructor(table) {
    super();
    this.#table = table;
    this.#feed = new Feed(table === undefined ? "Chat" : "Table talk");
    this.#input = h("input", {
      "aria-label": "Chat or command",
      placeholder: "Say something, or /help",
      autocomplete: "off",
      enterkeyhint: "send",
    });
    const send = h("button", { class: "icon-button", "aria-label": "Send" }, icon("send"));
    this.append(
      this.#feed.element,
      h("form", { onsubmit: (event) => this.#submit(event) }, this.#input, send),
    );
  }

  connectedCallback() {
    this.#life = new AbortController();
    this.#feed.element.replaceChildren();
    this.#feed.add(...room.lines.filter((line) => this.shows(line)).map(drawn));
    room.on("line", (line) => this.shows(line) && this.#feed.add(drawn(line)), this.#life.signal);
  }

  disconnectedCallback() {
    this.#life.abort();
  }

  /** @param {Line} line */
  shows(line) {
    if (line.table === this.#table) return true;
    return (
      line.table === undefined &&
      Boolean(line.kind !== "chat" || line.whisper || line.mentioned || !line.name)
    );
  }

  /** @param {Event} event */
  async #submit(event) {
    event.preventDefault();
    const text = this.#input.value.trim();
    if (!text) return;
    this.#input.value = "";
    const table = this.#table;
    let reply = await command(text, { table });
    if (reply.code === "unknown_command" && !text.startsWith("/")) {
      reply = await room.connection.send({ type: "say", text, table });
    }
    if (reply.ok) return;
    room.addLine({ kind: "refusal", text: reply.message ?? "", table });
    this.#input.value ||= text;
  }
}

customElements.define("talk-box", TalkBox);
