import type { Move } from "../protocol.js";

export interface PayRow {
  name: string;
  pays: number[];
}
export interface MachineHand {
  hand: number;
  units: number;
  row: number | null;
  held: number[] | null;
  won: number | null;
  why_nothing: string;
}
export interface MachineFigures {
  hands: number;
  wins: number;
  bet: number;
  paid: number;
  mistakes: number;
  seconds: number;
}
export interface MachineJackpot {
  row: number;
  chips: number;
}
export interface MachineView {
  type: "view";
  table: number;
  game: "video";
  turn: number;
  cards: string[];
  moves: Move[];
  title: string;
  wilds: string;
  player: string;
  mine: boolean;
  practice: boolean;
  pay_table: PayRow[];
  unit_chips: number;
  units: number;
  funds: number | null;
  jackpot: MachineJackpot | null;
  hand: MachineHand | null;
  wild: string[];
  figures: MachineFigures;
}
export interface HoldValue {
  places: number[];
  value: number;
  draws: number;
  outcomes: number[];
}
export interface Advice {
  type: "trainer";
  train: boolean;
  figures: boolean;
  hand: number | null;
  holds: HoldValue[];
}
