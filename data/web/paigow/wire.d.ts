import type { Clock, Move, Offer } from "../protocol.js";

export type Verdict = "win" | "lose" | "tie";
export interface Hands {
  cards: string[];
  high: string[];
  low: string[];
  high_name: string;
  low_name: string;
}
export interface Way {
  line: string;
  low: string[];
  high_name: string;
  low_name: string;
  foul: string;
  house: boolean;
}
export interface Spot {
  bet: string;
  label: string;
  line: string;
  take_back: string;
  min: number;
  max: number;
  chips: number;
}
export interface Payout {
  bet: string;
  label: string;
  stake: number;
  net: number;
  reason: string;
}
export interface Result {
  high: Verdict;
  low: Verdict;
  payouts: Payout[];
  net: number;
}
export interface Seat {
  name: string;
  me: boolean;
  status: "betting" | "ready" | "setting" | "set" | "sitting out";
  staked: number;
  hands: Hands | null;
  result: Result | null;
}
export interface PayTable {
  title: string;
  note: string;
  lines: { name: string; odds: number; envy: number }[];
}
export interface Terms {
  variant: string;
  limits: string;
  motto: string;
  rules: string[];
  pay_tables: PayTable[];
}
export interface PaiGowView {
  type: "view";
  table: number;
  game: "paigow";
  turn: number;
  cards: string[];
  moves: Move[];
  title: string;
  terms: Terms;
  offers: Offer[];
  wallet: number | null;
  places: number;
  seats: Seat[];
  spots: Spot[];
  hand: number | null;
  ways: Way[];
  dealer: Hands | null;
  status: string;
  clock: Clock | null;
}
