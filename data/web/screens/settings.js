// How the page looks and sounds, and one's account.

import { confirm } from "../app/dialogs.js";
import { h } from "../app/dom.js";
import { prefer } from "../app/preferences.js";
import { act, command } from "../app/requests.js";
import { room } from "../app/room.js";
import { recall } from "../app/storage.js";
import { openAbout, openPreferences } from "../decor/decor.js";
import { button, field, form, toggle } from "../parts/forms.js";
import { column, columns, heading, note, panel } from "../parts/layout.js";
import { wayBack } from "../parts/way-back.js";
import { Screen } from "./screen.js";

function passwordForm() {
  /** @param {string} autocomplete */
  const secret = (autocomplete) => h("input", { type: "password", autocomplete, required: true });
  const inputs = [secret("current-password"), secret("new-password"), secret("new-password")];
  const problem = h("p", { class: "problem", role: "alert" });
  const change = async () => {
    const reply = await command("password", { answers: inputs.map(({ value }) => value) });
    problem.textContent = reply.ok ? "" : (reply.message ?? "");
    if (reply.ok) for (const input of inputs) input.value = "";
  };
  return form(
    change,
    {},
    h("input", { autocomplete: "username", value: room.me?.name, hidden: true }), // for password managers
    ["Old password", "New password", "Repeat it"].map((label, at) => field(label, inputs[at])),
    problem,
    h("button", {}, "Change password"),
  );
}

async function logOff() {
  const code = room.me?.personal_code;
  const question = code
    ? `Log off? Note your personal code first, as only it brings you back: ${code}`
    : "Leave your tables, and log off?";
  if ((code || room.views.size) && !(await confirm(question, "Log off"))) return;
  // Or the next to log in would land in Settings.
  if (await act("logoff")) history.replaceState(null, "", location.pathname);
}

export class SettingsScreen extends Screen {
  open() {
    const looks = panel(
      "At the table",
      toggle("Four-colour deck", recall("deck") === "four", (on) => prefer("deck", on ? "four" : "")).row,
      toggle("Sounds", !recall("sound"), (on) => prefer("sound", on ? "" : "off")).row,
      toggle("Motion", !recall("motion"), (on) => prefer("motion", on ? "" : "off")).row,
      h(
        "div",
        { class: "buttons" },
        button("Casino preferences", openPreferences),
        button("About", openAbout),
      ),
      note("These are kept in this browser."),
    );
    const password = room.me?.guest
      ? [
          note("A password turns you into a member, with the same seat."),
          button("Make an account", () => act("password")),
        ]
      : passwordForm();
    const account = panel("Account", note(`You are ${room.me?.name}.`), wayBack(), button("Log off", logOff));
    this.show("Settings", heading("Settings"), columns(column(looks, account), panel("Password", password)));
  }
}

customElements.define("settings-screen", SettingsScreen);
