// The picture that greets a player. It takes no focus and no touch, so the first one reaches the machine.

import { h } from "../app/dom.js";

const SPLASH_MS = 1600;

export const sign = () =>
  h("img", { class: "casino-sign", src: "decor/splash.svg", alt: "", width: 360, height: 230 });

/** @param {HTMLElement} floor */
export function showSplash(floor) {
  const splash = h("div", { class: "splash" }, sign());
  const shown = new AbortController();
  const end = () => {
    splash.remove();
    shown.abort();
  };
  for (const type of ["keydown", "pointerdown"]) {
    addEventListener(type, end, { capture: true, signal: shown.signal });
  }
  setTimeout(end, SPLASH_MS);
  floor.append(splash);
}
