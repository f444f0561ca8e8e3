// An invite link, opened by somebody who is logged in.

import { command } from "../app/requests.js";
import { isPoker, room } from "../app/room.js";
import { path, redirect } from "../app/router.js";
import { recall } from "../app/storage.js";
import { button, linkButton } from "../parts/forms.js";
import { Screen } from "./screen.js";

/** @import { Standings } from "../protocol.js" */

const mainTable = () => (room.main === null ? "" : `/table/${room.main}`);

/** @param {Standings} standings */
function placeIn({ tournament, rows }) {
  const table = rows.find(({ me }) => me)?.table;
  return table && room.views.has(table) ? `/table/${table}` : `/tournaments/${tournament}`;
}

export class InvitedScreen extends Screen {
  #code;

  /** @param {string} code */
  constructor(code) {
    super();
    this.#code = code;
  }

  async load() {
    if (room.me?.guest && this.#code === recall("invite")) return redirect(mainTable() || "/");
    const views = [...room.views.values()].filter(isPoker);
    const hosted = views.find((view) => view.private?.code === this.#code);
    if (hosted) return redirect(`/table/${hosted.table}`);
    const here = path();
    const reply = await room.connection.send({ type: "guest", code: this.#code });
    if (path() !== here || reply.code === "cut_off") return;
    if (reply.answer?.type === "standings") return redirect(placeIn(reply.answer));
    if (reply.ok) return redirect(mainTable() || "/");
    this.showNothing(
      "About that invite",
      reply.code === "not_found"
        ? "That link is mistyped, cut short or out of date. Ask the host for it again."
        : (reply.message ?? ""),
      room.me?.guest && button("Come as a new guest", () => command("logoff"), { class: "primary" }),
      mainTable() && linkButton("To your table", mainTable()),
    );
  }
}

customElements.define("invited-screen", InvitedScreen);
