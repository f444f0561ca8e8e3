/** The ring round the plate of the player on turn, and the words for the other clocks. */

import { draw, make, write } from "./elements.js";

/** @import { Clock, Level } from "../protocol.js" */

const URGENT_SECONDS = 6;

export class ClockRing {
  #track = draw("rect", { width: "100%", height: "100%" });
  #arc = draw("rect", { class: "clock-arc", width: "100%", height: "100%", pathLength: 1 });
  #count = make("span", "clock-count");
  element = make(
    "span",
    "clock-ring",
    draw("svg", { "aria-hidden": "true" }, this.#track, this.#arc),
    this.#count,
  );

  constructor() {
    this.element.setAttribute("role", "timer");
  }

  /**
   * @param {Clock} clock
   * @param {number} now
   */
  show(clock, now) {
    const left = Math.max(0, clock.ends_at - now);
    this.element.dataset.kind = left < URGENT_SECONDS ? "urgent" : clock.kind;
    this.#arc.style.strokeDasharray = `${Math.min(1, left / (clock.seconds || 1))} 1`;
    write(this.#count, `${clock.kind === "bank" ? "Time bank " : ""}${Math.ceil(left)}`);
  }
}

/**
 * @param {Clock | null} clock
 * @param {number} now
 */
export function dealWords(clock, now) {
  return clock?.kind === "deal" && clock.ends_at > now ? `Deal in ${Math.ceil(clock.ends_at - now)}` : "";
}

/**
 * @param {Level | null} level
 * @param {number} now
 */
export function levelWords(level, now) {
  if (!level) return "";
  const parts = [`Level ${level.level}`];
  if (level.ends_at !== null) {
    const left = Math.max(0, Math.ceil(level.ends_at - now));
    parts.push(`${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
  }
  return [...parts, `${level.left} left`].join(" · ");
}
