import { Screen } from "../screens/screen.js";

export class VideoReplayScreen extends Screen {
  /** @param {string} [part] of the path */
  constructor(part) {
    super();
    this.chosen = part;
  }

  open() {
    this.show("Replay");
  }
}

customElements.define("video-replay-screen", VideoReplayScreen);
