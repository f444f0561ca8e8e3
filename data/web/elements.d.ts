import type { TalkBox } from "./parts/talk-box.js";
import type { PokerTable } from "./table/poker-table.js";

declare global {
  interface HTMLElementTagNameMap {
    "poker-table": PokerTable;
    "talk-box": TalkBox;
  }
}
