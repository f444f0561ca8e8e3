// What a guest has in place of the lobby.

import { fill, h } from "../app/dom.js";
import { act, ask } from "../app/requests.js";
import { room } from "../app/room.js";
import { button, linkButton } from "../parts/forms.js";
import { columns, heading, note, panel } from "../parts/layout.js";
import { TalkBox } from "../parts/talk-box.js";
import { Screen } from "./screen.js";

export class GuestScreen extends Screen {
  #ways = h("div", { class: "stack" });

  open() {
    const account = [
      note("A password turns you into a member, with a wallet and the run of the room."),
      button("Make an account", () => act("password")),
    ];
    this.show(
      "Home",
      heading(`Welcome, ${room.me?.name}`),
      columns(panel("Your game", this.#ways, account), panel("Messages", new TalkBox())),
    );
  }

  async load() {
    const tournaments = (await ask("tournaments")).answer?.tournaments ?? [];
    const primary = { class: "link-button primary" };
    const ways = [
      ...[...room.views.keys()].map((table) => linkButton("Back to the table", `/table/${table}`, primary)),
      ...tournaments.map(({ tournament }) =>
        linkButton("The tournament", `/tournaments/${tournament}`, primary),
      ),
    ];
    fill(this.#ways, ways.length ? ways : button("Take a seat", () => act("join"), { class: "primary" }));
  }
}

customElements.define("guest-screen", GuestScreen);
