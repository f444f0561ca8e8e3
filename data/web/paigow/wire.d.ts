import type { Move } from "../protocol.js";

export interface PaiGowView {
  type: "view";
  table: number;
  game: "paigow";
  turn: number;
  cards: string[];
  moves: Move[];
  title: string;
}
