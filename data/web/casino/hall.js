import { Screen } from "../screens/screen.js";

export class HallScreen extends Screen {
  /** @param {string} [part] of the path */
  constructor(part) {
    super();
    this.chosen = part;
  }

  open() {
    this.show("Casino");
  }
}

customElements.define("hall-screen", HallScreen);
