import { Screen } from "../screens/screen.js";

export class LearnScreen extends Screen {
  /** @param {string} [part] of the path */
  constructor(part) {
    super();
    this.chosen = part;
  }

  open() {
    this.show("Learn");
  }
}

customElements.define("learn-screen", LearnScreen);
