// A line chart, drawn at the width that it has so that its words stay legible.

import { h, svg } from "../app/dom.js";
import { count } from "../app/format.js";

/** @import { Series } from "../protocol.js" */

const HEIGHT = 220;
const MARGIN = 12;
const COLOURS = ["#ecc36b", "#8cc4ff", "#6fdca0", "#ff9187", "#d3a9ff", "#f2efe6"];
const DASHES = ["none", "6 7", "1 5"];

/** Dashes tell lines apart without colour, and let one show through another. @param {number} index */
const pen = (index) => ({
  class: "chart-line",
  stroke: COLOURS[index % COLOURS.length],
  "stroke-dasharray": DASHES[(index + Math.floor(index / COLOURS.length)) % DASHES.length],
});

/** Round whole numbers that span the values. @param {number[]} values */
function ticksFor(values) {
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b), low + 1);
  const rough = Math.max(1, (high - low) / 4);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, at) => (first + at) * step || 0);
}

export class LineChart extends HTMLElement {
  #series;
  #plot;
  #resizes = new ResizeObserver(() => this.#draw());

  /** @param {string} label @param {Series[]} series */
  constructor(label, series) {
    super();
    this.#series = series;
    this.#plot = svg("svg", { width: "100%", height: HEIGHT, role: "img", "aria-label": label });
    const keys = series.map(({ name }, index) => {
      const sample = svg("path", { d: "M2 5h20", ...pen(index) });
      return h("li", {}, svg("svg", { width: 24, height: 10, "aria-hidden": "true" }, sample), name);
    });
    this.append(this.#plot, h("ul", { class: "chart-key" }, keys));
  }

  connectedCallback() {
    this.#resizes.observe(this);
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
  }

  #draw() {
    const values = this.#series.flatMap(({ stacks }) => stacks.filter((value) => value !== null));
    if (!values.length) return;
    const ticks = ticksFor(values);
    const [low, high] = [ticks[0], ticks[ticks.length - 1]];
    const left = MARGIN + 8 * Math.max(...ticks.map((tick) => count(tick).length));
    const right = this.clientWidth - MARGIN;
    const steps = Math.max(1, ...this.#series.map(({ stacks }) => stacks.length - 1));
    const x = (/** @type {number} */ at) => left + ((right - left) * at) / steps;
    const y = (/** @type {number} */ value) =>
      MARGIN + ((HEIGHT - 2 * MARGIN) * (high - value)) / (high - low);
    const rules = ticks.flatMap((tick) => [
      svg("path", { class: "chart-rule", d: `M${left} ${y(tick)}H${right}` }),
      svg("text", { x: left - 8, y: y(tick) + 4 }, count(tick)),
    ]);
    const lines = this.#series.map(({ stacks }, index) => {
      const strokes = stacks.map((value, at) => {
        if (value === null) return "";
        return typeof stacks[at - 1] === "number" ? `L${x(at)} ${y(value)}` : `M${x(at)} ${y(value)}h0`;
      });
      return svg("path", { d: strokes.join(""), ...pen(index) });
    });
    this.#plot.replaceChildren(...rules, ...lines);
  }
}

customElements.define("line-chart", LineChart);
