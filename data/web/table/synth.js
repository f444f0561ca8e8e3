/** The page's one audio context, and the notes that its sounds are made of. */

const VOLUME = 0.35;

/** @type {AudioContext | undefined} */
let context;

export const muted = () => document.documentElement.dataset.sound === "off";

/** A browser allows this only once the page has been touched. */
export async function wake() {
  context ??= new AudioContext();
  if (context.state !== "running") await context.resume();
  return context;
}

for (const gesture of ["click", "keydown"]) {
  document.addEventListener(gesture, () => muted() || wake(), { capture: true });
}

/** Undefined while the page is to be silent. */
export const speaker = () => (!muted() && context?.state === "running" ? context.destination : undefined);

/** @typedef {(out: AudioNode, at: number) => void} Sound */

/**
 * @param {AudioNode} out
 * @param {number} at
 * @param {number} seconds
 * @param {number} loudness
 */
function fading(out, at, seconds, loudness) {
  const node = new GainNode(out.context, { gain: 0 });
  node.gain.setValueAtTime(0, at);
  node.gain.linearRampToValueAtTime(loudness * VOLUME, at + 0.004);
  node.gain.exponentialRampToValueAtTime(0.0001, at + seconds);
  node.connect(out);
  return node;
}

/** @type {(frequency: number, seconds: number, loudness: number, type?: OscillatorType) => Sound} */
export const tone =
  (frequency, seconds, loudness, type = "sine") =>
  (out, at) => {
    const source = new OscillatorNode(out.context, { frequency, type });
    source.connect(fading(out, at, seconds, loudness));
    source.start(at);
    source.stop(at + seconds);
  };

/** @type {(frequency: number, Q: number, seconds: number, loudness: number) => Sound} */
export const hiss = (frequency, Q, seconds, loudness) => (out, at) => {
  const buffer = out.context.createBuffer(
    1,
    Math.ceil(out.context.sampleRate * seconds),
    out.context.sampleRate,
  );
  buffer.getChannelData(0).set(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1));
  const source = new AudioBufferSourceNode(out.context, { buffer });
  const filter = new BiquadFilterNode(out.context, { type: "bandpass", frequency, Q });
  source.connect(filter).connect(fading(out, at, seconds, loudness));
  source.start(at);
};

/** @type {(gap: number, ...sounds: Sound[]) => Sound} */
export const series =
  (gap, ...sounds) =>
  (out, at) => {
    for (const [index, sound] of sounds.entries()) sound(out, at + index * gap);
  };
