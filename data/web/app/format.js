// Numbers and times in words.

/** @param {number} chips */
export const count = (chips) => chips.toLocaleString("en-US");

/** @param {number} chips */
export const signed = (chips) => chips.toLocaleString("en-US", { signDisplay: "exceptZero" });

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} seconds since 1970 */
export const when = (seconds) =>
  new Date(seconds * 1000).toLocaleString([], { weekday: "short", hour: "numeric", minute: "2-digit" });

/** As in 4:05 or 1:04:05. @param {number} seconds */
export function countdown(seconds) {
  const left = Math.max(0, Math.ceil(seconds));
  const parts = [Math.floor(left / 60) % 60, left % 60];
  if (left >= 3600) parts.unshift(Math.floor(left / 3600));
  return parts.map((part, at) => String(part).padStart(at ? 2 : 1, "0")).join(":");
}

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} place */
export const ordinal = (place) => place + ENDINGS[ORDINALS.select(place)];
