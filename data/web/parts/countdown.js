import { countdown } from "../app/format.js";
import { room } from "../app/room.js";

/** The time left until `ends`, which is in the server's seconds. */
class TimeLeft extends HTMLElement {
  #timer = 0;

  connectedCallback() {
    const tick = () => {
      this.textContent = countdown(Number(this.getAttribute("ends")) - room.connection.now());
    };
    this.#timer = setInterval(tick, 1000);
    tick();
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }
}

customElements.define("time-left", TimeLeft);

/** @param {number} ends */
export function timeLeft(ends) {
  const element = new TimeLeft();
  element.setAttribute("ends", String(ends));
  return element;
}
