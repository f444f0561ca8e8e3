/** The sounds of the table, all synthesised. */

/** @import { Happened } from "../protocol.js" */

const VOLUME = 0.35;
const MOST_AHEAD_SECONDS = 0.6;

/** @type {AudioContext | undefined} */
let context;
let quietAt = 0;

// A browser allows sound only once the page has been touched.
for (const gesture of ["click", "keydown"]) {
  document.addEventListener(gesture, () => {
    if (muted()) return;
    context ??= new AudioContext();
    if (context.state !== "running") void context.resume();
  });
}

const muted = () => document.documentElement.dataset.sound === "off";

/** @typedef {(audio: AudioContext, at: number) => void} Sound */

/**
 * @param {AudioContext} audio
 * @param {number} at
 * @param {number} seconds
 * @param {number} loudness
 */
function fading(audio, at, seconds, loudness) {
  const node = new GainNode(audio, { gain: 0 });
  node.gain.setValueAtTime(0, at);
  node.gain.linearRampToValueAtTime(loudness * VOLUME, at + 0.004);
  node.gain.exponentialRampToValueAtTime(0.0001, at + seconds);
  node.connect(audio.destination);
  return node;
}

/** @type {(frequency: number, seconds: number, loudness: number) => Sound} */
const tone = (frequency, seconds, loudness) => (audio, at) => {
  const source = new OscillatorNode(audio, { frequency });
  source.connect(fading(audio, at, seconds, loudness));
  source.start(at);
  source.stop(at + seconds);
};

/** @type {(frequency: number, Q: number, seconds: number, loudness: number) => Sound} */
const hiss = (frequency, Q, seconds, loudness) => (audio, at) => {
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * seconds), audio.sampleRate);
  buffer.getChannelData(0).set(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1));
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q });
  source.connect(filter).connect(fading(audio, at, seconds, loudness));
  source.start(at);
};

/** @type {(gap: number, ...sounds: Sound[]) => Sound} */
const series =
  (gap, ...sounds) =>
  (audio, at) => {
    for (const [index, sound] of sounds.entries()) sound(audio, at + index * gap);
  };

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
  if (!sound || muted() || context?.state !== "running") return;
  // Events come in bursts. They are heard one after another, and a long burst is cut short.
  const at = Math.max(context.currentTime, quietAt);
  if (at - context.currentTime > MOST_AHEAD_SECONDS) return;
  quietAt = at + 0.2;
  sound(context, at);
}

export function yourTurn() {
  if (muted() || context?.state !== "running") return;
  series(0.13, tone(659, 0.5, 0.45), tone(988, 0.8, 0.4))(context, context.currentTime);
}
