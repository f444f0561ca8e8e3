// An invite link, opened by somebody who is logged in.

import { command } from "../app/requests.js";
import { room } from "../app/room.js";
import { path, redirect } from "../app/router.js";
import { linkButton } from "../parts/forms.js";
import { Screen } from "./screen.js";

export class InvitedScreen extends Screen {
  #code;

  /** @param {string} code */
  constructor(code) {
    super();
    this.#code = code;
  }

  async load() {
    const here = path();
    const reply = await command(`join ${this.#code}`);
    if (path() !== here || reply.code === "cut_off") return;
    const table = room.main === null ? "" : `/table/${room.main}`;
    if (reply.ok) redirect(table || "/tournaments");
    else
      this.showNothing("About that invite", reply.message ?? "", table && linkButton("To your table", table));
  }
}

customElements.define("invited-screen", InvitedScreen);
