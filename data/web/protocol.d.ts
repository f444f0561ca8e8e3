// The wire types of door/protocol. An optional field is one that frames leave out at its default.

import type { Casino, VideoHands } from "./casino/wire.js";
import type { Decor } from "./decor/wire.js";
import type { Lessons } from "./learn/wire.js";
import type { PaiGowView } from "./paigow/wire.js";
import type { Advice, MachineView } from "./video/wire.js";

export interface Preset {
  label: string;
  amount: number;
}
export interface Move {
  line: string;
  chips?: number;
  min?: number;
  max?: number;
  presets?: Preset[];
  min_cards?: number;
  max_cards?: number;
}
export interface Offer {
  line: string;
  label: string;
  kind: "advance" | "table";
  chosen?: boolean;
}
export interface Seat {
  place: number;
  name: string;
  stack: number;
  ai?: boolean;
  bot?: boolean;
  me?: boolean;
  bet?: number;
  cards?: string[];
  up?: string[];
  hand_name?: string;
  last_move?: string;
  status?: "" | "folded" | "all-in" | "sitting out" | "waiting" | "away";
  button?: boolean;
  on_turn?: boolean;
  won?: number;
}
export interface Clock {
  ends_at: number;
  seconds: number;
  kind: "turn" | "bank" | "deal";
}
export interface Terms {
  variant: string;
  title: string;
  stakes: string;
  small_blind: number;
  big_blind: number;
  ante: number;
  buy_in: number;
  wait: number;
  delay: number;
  timebank: number;
  bots: boolean;
  board_cards: number;
  arms: number[][];
}
export interface Private {
  host: string;
  code: string;
  locked: boolean;
  paused: boolean;
  asking: string[];
}
export interface Level {
  tournament: number;
  level: number;
  ends_at: number | null;
  left: number;
}
export interface PokerView {
  type: "view";
  table: number;
  game: "poker";
  turn: number;
  cards: string[];
  moves: Move[];
  offers: Offer[];
  terms: Terms;
  chips: string;
  seated: boolean;
  dealer: string;
  places: number;
  seats: Seat[];
  hand: number | null;
  over: boolean;
  status: string;
  board: string[];
  second_board: string[];
  rabbit: string[];
  pot: number;
  pots: number[];
  wild: string[];
  winning: string[];
  chances: Record<string, number>;
  clock: Clock | null;
  private: Private | null;
  level: Level | null;
}
export type View = PokerView | MachineView | PaiGowView;

export interface LobbyTable {
  table: number;
  game: string;
  title: string;
  stakes: string;
  seated: number;
  seats: number;
  practice: boolean;
  bots: boolean;
}
export interface LobbyTournament {
  name: string;
  about: string;
  line: string;
}
export interface Headline {
  at: number;
  text: string;
}
export interface Lobby {
  type: "lobby";
  tables: LobbyTable[];
  tournaments: LobbyTournament[];
  online: number;
  names: string[];
  news: Headline[];
}
export interface Game {
  variant: string;
  title: string;
  stakes: string;
  buy_in: number;
  practice: boolean;
}
export interface Games {
  type: "games";
  games: Game[];
  rotations: string[];
  structures: string[];
}
export interface Leader {
  name: string;
  net: number;
}
export interface Figures {
  type: "figures";
  chips: number;
  hands: number;
  wins: number;
  net: number;
  month: string;
  month_leaders: Leader[];
  leaders: Leader[];
}
export interface Invite {
  type: "invite";
  code: string;
  link: string;
  qr: string[];
}
export interface LedgerRow {
  name: string;
  bought: number;
  cashed: number;
  stack: number;
  net: number;
}
export interface Payment {
  payer: string;
  payee: string;
  chips: number;
}
export interface Series {
  name: string;
  stacks: (number | null)[];
}
export interface Ledger {
  type: "ledger";
  night: number;
  rows: LedgerRow[];
  payments: Payment[];
  chart: Series[];
  csv: string;
}
export interface Standing {
  name: string;
  place: number;
  stack: number;
  prize: number;
  table: number | null;
  me: boolean;
}
export interface Standings {
  type: "standings";
  tournament: number;
  name: string;
  title: string;
  sit_and_go: boolean;
  private: boolean;
  host: string;
  phase: "open" | "running" | "over" | "cancelled";
  cost: number;
  entrants: number;
  most_entrants: number;
  left: number;
  entry_is_open: boolean;
  registered: boolean;
  starts_at: number | null;
  level: number;
  level_ends_at: number | null;
  stakes: string;
  next_stakes: string;
  average_stack: number;
  prizes: number[];
  rows: Standing[];
}
export interface Tournaments {
  type: "tournaments";
  tournaments: Standings[];
}
export interface PastHand {
  hand: number;
  game: string;
  table: number;
  net: number;
  practice: boolean;
  text: string;
}
export interface History {
  type: "history";
  hands: PastHand[];
}
export interface Step {
  text: string;
  view: PokerView | null;
  moves: number;
}
export interface Replay {
  type: "replay";
  hand: number;
  steps: Step[];
}
export interface ReviewedMove {
  move: number;
  chance: number;
  cost: number;
  text: string;
}
export interface Review {
  type: "review";
  hand: number;
  decisions: ReviewedMove[];
  costliest: number | null;
  summary: string;
}
export interface File {
  type: "file";
  name: string;
  text: string;
}
export interface SysopTable {
  table: number;
  title: string;
  players: string[];
  private: boolean;
}
export interface SysopCaller {
  name: string;
  transport: string;
  address: string;
  node: string;
  since: number;
  owner: string;
}
export interface Setting {
  key: string;
  value: string;
  about: string;
}
export interface SysopNode {
  name: string;
  callers: number;
  seen_at: number;
}
export interface AuditLine {
  at: number;
  by: string;
  text: string;
}
export interface Sysop {
  type: "sysop";
  tables: SysopTable[];
  callers: SysopCaller[];
  settings: Setting[];
  nodes: SysopNode[];
  audit: AuditLine[];
}

/** The answer to each `ask`. */
export interface Answers {
  lobby: Lobby;
  lobby_off: undefined;
  games: Games;
  figures: Figures;
  invite: Invite;
  ledger: Ledger;
  tournaments: Tournaments;
  standings: Standings;
  tournament_invite: Invite;
  tournament_ledger: Ledger;
  history: History;
  replay: Replay;
  review: Review;
  phh: File;
  tracker: File;
  sysop: Sysop;
  lessons: Lessons;
  decor: Decor;
  casino: Casino;
  video_hands: VideoHands;
  video_log: File;
  trainer: Advice;
}

export interface Hello {
  type: "hello";
  protocol: number;
  room: string;
  now: number;
}
export interface Reply {
  type: "reply";
  id: number | string | null;
  ok: boolean;
  code?: string;
  message?: string;
  answer?: Answers[keyof Answers];
  now?: number;
}
export interface Welcome {
  type: "welcome";
  name: string;
  chips: number;
  token: string;
  guest: boolean;
  sysop: boolean;
  tables: number[];
  bot?: boolean;
  personal_code?: string;
}
export interface Happened {
  type: "event";
  name: string;
  text: string;
  table?: number;
  tournament?: number;
  player?: string;
  chips?: number;
  cards?: string[];
}
export interface Chat {
  type: "chat";
  text: string;
  at: number;
  name?: string;
  said?: string;
  table?: number;
  mentioned?: boolean;
  whisper?: boolean;
}
export interface Text {
  type: "text";
  text: string;
  table?: number;
}
export interface Main {
  type: "main";
  table: number | null;
}
export interface Gone {
  type: "gone";
  table: number;
}
export interface Prompt {
  type: "prompt";
  text: string;
  secret: boolean;
  yes_or_no: boolean;
}
export interface Bye {
  type: "bye";
  cause: "logoff" | "replaced" | "ejected" | "idle" | "restarting" | "closed";
  text: string;
}
export type Message =
  Hello | Reply | Welcome | Happened | Chat | Text | Main | Gone | Prompt | Bye | Lobby | View;

/** What a client sends, less its `id`. */
export type Request =
  | { type: "signup"; name: string; password: string }
  | { type: "login"; name?: string; password?: string; token?: string }
  | { type: "guest"; code: string; name?: string }
  | { type: "command"; line: string; table?: number; turn?: number }
  | { type: "say"; text: string; table?: number }
  | { type: "answer"; text: string }
  | { type: "ask"; what: keyof Answers; number?: number }
  | { type: "ping" };
