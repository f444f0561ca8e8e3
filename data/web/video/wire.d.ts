import type { Move } from "../protocol.js";

export interface MachineView {
  type: "view";
  table: number;
  game: "video";
  turn: number;
  cards: string[];
  moves: Move[];
  title: string;
}
