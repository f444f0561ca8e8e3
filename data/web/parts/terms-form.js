// The dealer's form for a table's game, stakes and clock. It sends only what was changed.

import { h } from "../app/dom.js";
import { toast } from "../app/notices.js";
import { act } from "../app/requests.js";
import { field, form, gameChoices, numberInput, offer, toggle } from "./forms.js";
import { note } from "./layout.js";

/** @import { Games, Terms } from "../protocol.js" */

/** @param {number} table @param {Terms} terms @param {Games} games */
export function termsForm(table, terms, { games, rotations }) {
  const choices = gameChoices(games);
  if (!choices.some(([variant]) => variant === terms.variant)) choices.unshift([terms.variant, terms.title]);
  for (const name of rotations) choices.push([name, `Mixed: ${name.toUpperCase()}`]);
  const game = offer(h("select"), choices, terms.variant);
  const required = { required: true };
  const small = numberInput(terms.small_blind, required);
  const big = numberInput(terms.big_blind, required);
  const ante = numberInput(terms.ante, required);
  const wait = numberInput(terms.wait, required);
  const bank = numberInput(terms.timebank, required);
  const delay = numberInput(terms.delay, required);
  const ais = numberInput("", { placeholder: "As now" });
  const bots = toggle("People's bots may sit", terms.bots);

  /** @param {HTMLInputElement} input */
  const changed = (input) => input.value !== input.defaultValue;
  /** @param {string} verb @param {HTMLInputElement[]} inputs */
  const orOff = (verb, ...inputs) =>
    `${verb} ${inputs.some((input) => input.valueAsNumber) ? inputs.map((input) => input.value).join(" ") : "off"}`;
  const apply = async () => {
    const lines = [
      game.value !== terms.variant && `game ${game.value}`,
      (changed(small) || changed(big)) && orOff("blinds", small, big),
      changed(ante) && `ante ${ante.value}`,
      changed(wait) && `wait ${wait.value}`,
      changed(bank) && orOff("timebank", bank),
      changed(delay) && `delay ${delay.value}`,
      bots.input.checked !== terms.bots && `bots ${bots.input.checked ? "on" : "off"}`,
      ...(changed(ais) ? ["minai 0", `maxai ${ais.value}`, `minai ${ais.value}`] : []),
    ];
    if (!lines.some(Boolean)) toast("Nothing is changed.");
    else if (await act(lines, table)) toast("Done. A hand in play keeps its game and stakes.");
  };
  return form(
    apply,
    {},
    h("div", { class: "fields two-to-one" }, field("Game", game), field("AI players", ais)),
    note("A new game brings its own stakes."),
    h("div", { class: "fields" }, field("Small blind", small), field("Big blind", big), field("Ante", ante)),
    bots.row,
    h("h3", {}, "The clock, in seconds"),
    h(
      "div",
      { class: "fields" },
      field("Turn", wait),
      field("Time bank", bank),
      field("Between hands", delay),
    ),
    h("button", { class: "primary" }, "Apply"),
  );
}
