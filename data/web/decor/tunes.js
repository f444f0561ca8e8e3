// The casino's built-in sounds. A sysop's WAV file of the same name takes the place of one.

import { hiss, series, tone } from "../table/synth.js";

/** @import { Sound } from "../table/synth.js" */

/** @param {number} step semitones above the C over middle C */
const pitch = (step) => 523.25 * 2 ** (step / 12);

/** @type {(step: number, seconds?: number) => Sound} */
const bell = (step, seconds = 0.35) =>
  series(0, tone(pitch(step), seconds, 0.5, "triangle"), tone(pitch(step + 12), seconds / 2, 0.15));

/** @type {(gap: number, ...steps: number[]) => Sound} */
const run = (gap, ...steps) => series(gap, ...steps.map((step) => bell(step)));

/** @type {(seconds: number, ...steps: number[]) => Sound} */
const chord = (seconds, ...steps) => series(0.012, ...steps.map((step) => bell(step, seconds)));

/** @param {number} count */
const coins = (count) =>
  series(0.07, ...Array.from({ length: count }, (_, at) => tone(3100 + ((at * 370) % 1300), 0.09, 0.2)));

const fanfare = series(0.48, run(0.12, -5, 0, 4, 7), run(0.12, -3, 2, 5, 9), run(0.12, -1, 2, 7, 11));

export const TUNES = {
  start: series(0.36, run(0.09, -12, -5, 0, 4), chord(1.1, 0, 7, 14)),
  card: series(0, hiss(2600, 1.2, 0.045, 1.4), tone(210, 0.04, 0.4)),
  small1: run(0.09, 7, 12),
  small2: run(0.07, 4, 7, 12),
  small3: run(0.07, 9, 5, 14),
  small4: run(0.06, 12, 7, 12, 16),
  medium: series(0.42, run(0.07, 0, 4, 7, 12, 7, 12), series(0, chord(0.9, 4, 12, 16), coins(6))),
  large: series(1.44, fanfare, series(0, chord(1.4, 0, 7, 12, 16), coins(14))),
  top: series(
    1.44,
    fanfare,
    series(0, run(0.09, 12, 16, 19, 16, 12, 16, 19, 24, 19, 16, 19, 24, 19, 24, 28, 24), coins(20)),
    series(0, chord(2.4, -12, 0, 7, 16), coins(28)),
  ),
};
