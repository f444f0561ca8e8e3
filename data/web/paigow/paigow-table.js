/** @import { Happened } from "../protocol.js" */
/** @import { PaiGowView } from "./wire.js" */

/** It has the properties and the `command` event of <poker-table>. */
export class PaiGowTable extends HTMLElement {
  /** @type {PaiGowView | undefined} */
  view;
  busy = false;

  /** @param {Happened} _event */
  happened(_event) {}
}

customElements.define("paigow-table", PaiGowTable);
