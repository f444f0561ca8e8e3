/** @import { Happened } from "../protocol.js" */
/** @import { MachineView } from "./wire.js" */

/** It has the properties and the `command` event of <poker-table>. */
export class VideoTable extends HTMLElement {
  /** @type {MachineView | undefined} */
  view;
  busy = false;

  /** @param {Happened} _event */
  happened(_event) {}
}

customElements.define("video-table", VideoTable);
