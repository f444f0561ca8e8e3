/** The sounds of the table, all synthesised. */

import { hiss, series, speaker, tone } from "./synth.js";

/** @import { Happened } from "../protocol.js" */
/** @import { Sound } from "./synth.js" */

const MOST_AHEAD_SECONDS = 0.6;

let quietAt = 0;

/** @param {number} pitch */
const chip = (pitch) => series(0, hiss(pitch, 6, 0.05, 1.6), tone(pitch * 0.7, 0.04, 0.15));
const card = hiss(2400, 0.8, 0.1, 0.7);
const knuckle = series(0, tone(170, 0.1, 0.9), hiss(600, 2, 0.05, 1));
const fewChips = series(0.06, chip(4200), chip(3700));
const manyChips = series(0.05, chip(3900), chip(4500), chip(3600), chip(4200));

/** @type {Record<string, Sound>} */
const SOUNDS = {
  "poker.hand_began": series(0.08, card, card, card, card),
  "poker.board_dealt": series(0.1, card, card),
  "poker.second_board_dealt": series(0.1, card, card),
  "poker.up_cards": series(0.1, card, card),
  "poker.shown": card,
  "poker.draw": series(0.1, card, card),
  "poker.fold": hiss(1300, 0.6, 0.25, 0.5),
  "poker.check": series(0.12, knuckle, knuckle),
  "poker.call": fewChips,
  "poker.bet": manyChips,
  "poker.raise": manyChips,
  "poker.won": series(
    0.2,
    manyChips,
    series(0.08, tone(523, 0.4, 0.2), tone(659, 0.4, 0.2), tone(784, 0.6, 0.2)),
  ),
  "poker.time_warning": series(0.18, tone(880, 0.12, 0.4), tone(880, 0.12, 0.4)),
};

/** @param {Happened} event */
export function play(event) {
  const sound = SOUNDS[event.name];
  const out = speaker();
  if (!sound || !out) return;
  const { context } = out;
  // Events come in bursts. They are heard one after another, and a long burst is cut short.
  const at = Math.max(context.currentTime, quietAt);
  if (at - context.currentTime > MOST_AHEAD_SECONDS) return;
  quietAt = at + 0.2;
  sound(out, at);
}

export function yourTurn() {
  const out = speaker();
  if (!out) return;
  series(0.13, tone(659, 0.5, 0.45), tone(988, 0.8, 0.4))(out, out.context.currentTime);
}
