// The machine's menu: what it plays for, the trainer, and the ways to the rest of the casino.

import { h } from "../app/dom.js";
import { accepted, act, ask, command } from "../app/requests.js";
import { go } from "../app/router.js";
import { openAbout, openPreferences } from "../decor/decor.js";
import { button, field, form, numberInput, toggle } from "../parts/forms.js";
import { openDialog } from "./dialog.js";
import { openHelp } from "./help.js";

/** @import { MachineView } from "./wire.js" */

/** @param {number} table @param {() => void} done */
function resetForm(table, done) {
  const credits = numberInput(1000, { required: true, min: 1 });
  const refusal = h("p", { class: "vp-refusal", role: "alert" });
  const reset = async () => {
    const reply = await command(`practice reset ${credits.valueAsNumber}`, { table });
    if (reply.ok) done();
    else refusal.textContent = reply.message ?? "";
  };
  return form(
    reset,
    { class: "vp-reset" },
    field("Reset credits to", credits),
    h("button", {}, "Reset"),
    refusal,
  );
}

/** @param {MachineView} view @param {() => void} close */
async function ownChoices({ table, practice, hand }, close) {
  const reply = await ask("trainer", table);
  if (!accepted(reply) || !reply.answer) return [];
  const inHand = hand?.won === null;
  const practising = toggle("Play for practice credits", practice, (on) => {
    close();
    return act(`practice ${on ? "on" : "off"}`, table);
  });
  practising.input.disabled = inHand;
  /** @param {string} label @param {boolean} now @param {string} verb */
  const setting = (label, now, verb) => toggle(label, now, (on) => act(`${verb} ${on ? "on" : "off"}`)).row;
  return [
    practising.row,
    practice && !inHand && resetForm(table, close),
    setting("Warn me before a worse hold", reply.answer.train, "train"),
    setting("Show my figures on leaving", reply.answer.figures, "set figures"),
  ];
}

/** @param {MachineView} view */
export async function openMenu(view) {
  const close = () => dialog.close();
  /** @param {string} label @param {() => unknown} action */
  const way = (label, action) =>
    button(label, () => {
      close();
      action();
    });
  const choices = view.mine ? await ownChoices(view, close) : [];
  const ways = [
    way("Preferences", openPreferences),
    way("Replay", () => go("/casino/replay")),
    way("Help", () => openHelp(null)),
    way("About", openAbout),
  ];
  const dialog = openDialog("Menu", choices, h("div", { class: "vp-ways" }, ways));
}
