export interface HallMachine {
  name: string;
  wild: string;
  sample: string[];
  wild_cards: string[];
  top_line: string;
  top_pay: number;
  percent: number | null;
  jackpot: number | null;
  for_chips: string[];
  for_practice: string[];
}
export interface HallTable {
  table: number;
  title: string;
  about: string;
  min_bet: number;
  max_bet: number | null;
  seats: number;
  players: string[];
}
export interface VideoFigures {
  hands: number;
  wins: number;
  bet: number;
  paid: number;
  mistakes: number;
  seconds: number;
}
export interface HallRoyal {
  hand: number;
  at: number;
  machine: string;
  cards: string[];
  pay: number;
  jackpot: boolean;
  practice: boolean;
}
export interface Casino {
  type: "casino";
  chips: number;
  unit_chips: number;
  machines: HallMachine[];
  tables: HallTable[];
  figures: VideoFigures;
  royals: HallRoyal[];
  royals_whole: boolean;
}
export interface VideoHand {
  hand: number;
  at: number;
  player: string;
  machine: string;
  practice: boolean;
  dealt: string[];
  held: number[];
  final: string[];
  wild: string[];
  dealt_line: string;
  line: string;
  why_nothing: string;
  wager: number;
  pay: number;
  jackpot: boolean;
  by_house: boolean;
}
export interface VideoHands {
  type: "video_hands";
  hand: number;
  numbers: number[];
  hands: VideoHand[];
}
