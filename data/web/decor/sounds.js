// Which of the casino's sounds plays when, and how loudly.

import { speaker, wake } from "../table/synth.js";
import { chosen, dealMs } from "./choices.js";
import { complain, site } from "./site.js";
import { TUNES } from "./tunes.js";

/** @import { SiteFile } from "./wire.js" */
/** @typedef {keyof typeof TUNES} Name */

/** @type {Name[]} */
const SMALL_WINS = ["small1", "small2", "small3", "small4"];

/** By address, which changes with the file. @type {Map<string, Promise<AudioBuffer | undefined>>} */
const recordings = new Map();
/** The last tune's way out. A new tune cuts it short, and a click doesn't. @type {GainNode | undefined} */
let playing;
let tunesBegun = 0;

/** @param {BaseAudioContext} context @param {SiteFile} sound */
async function decode(context, { file, url }) {
  try {
    return await context.decodeAudioData(await (await fetch(url)).arrayBuffer());
  } catch {
    complain(`${file} is missing, or this browser can't play it. The built-in sound is used.`);
    return undefined;
  }
}

/** Fetches them all, so that a win needn't wait for its own. @param {BaseAudioContext} context @param {Name} name */
async function recording(context, name) {
  const sounds = (await site())?.sounds ?? [];
  for (const each of sounds) if (!recordings.has(each.url)) recordings.set(each.url, decode(context, each));
  return recordings.get(sounds.find((each) => each.name === name)?.url ?? "");
}

/** @param {Name} name @param {AudioNode} [out] */
async function play(name, out = speaker()) {
  const gain = (Number(chosen("volume")) / 100) ** 2; // The ear hears a square as even steps.
  if (!out || !gain) return;
  const { context } = out;
  const place = name === "card" ? undefined : ++tunesBegun;
  const buffer = await recording(context, name);
  if (place && place !== tunesBegun) return;
  const volume = new GainNode(context, { gain });
  volume.connect(out);
  if (place) {
    playing?.disconnect();
    playing = volume;
  }
  if (!buffer) return TUNES[name](volume, context.currentTime);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(volume);
  source.start();
}

/** @param {number} units @returns {Name} */
function winSound(units) {
  if (units > 250) return "top";
  if (units >= 200) return "large";
  if (units >= 25) return "medium";
  return SMALL_WINS[chosen("smallWin") === "random" ? Math.floor(Math.random() * SMALL_WINS.length) : 0];
}

export function playStart() {
  if (chosen("sounds") === "all") void play("start");
}

/** Silent if dealing is instant. */
export function playCardClick() {
  if (chosen("sounds") !== "none" && dealMs()) void play("card");
}

/** @param {number} units won */
export function playWin(units) {
  if (chosen("sounds") === "all" && units > 0) void play(winSound(units));
}

/** It plays whichever sounds are on. @param {"start" | "card" | number} what a sound, or the units won */
export async function testSound(what) {
  await play(typeof what === "number" ? winSound(what) : what, (await wake()).destination);
}
