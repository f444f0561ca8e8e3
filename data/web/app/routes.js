// Which screen each place has.

import { HallScreen } from "../casino/hall.js";
import { VideoReplayScreen } from "../casino/replay.js";
import { LearnScreen } from "../learn/learn.js";
import { DoorScreen } from "../screens/door.js";
import { GuestScreen } from "../screens/guest.js";
import { HistoryScreen } from "../screens/history.js";
import { HostScreen } from "../screens/host.js";
import { InvitedScreen } from "../screens/invited.js";
import { LedgerScreen } from "../screens/ledger.js";
import { LobbyScreen } from "../screens/lobby.js";
import { NewNightScreen } from "../screens/new-night.js";
import { ReplayScreen } from "../screens/replay.js";
import { SettingsScreen } from "../screens/settings.js";
import { SysopScreen } from "../screens/sysop.js";
import { TableScreen } from "../screens/table.js";
import { TournamentScreen } from "../screens/tournament.js";
import { TournamentsScreen } from "../screens/tournaments.js";
import { room } from "./room.js";

/** @import { Screen } from "../screens/screen.js" */

const INVITE = /^\/t\/([\w-]+)\/?$/;

/** @type {[RegExp, (part: string) => Screen][]} */
const ROUTES = [
  [INVITE, (code) => new InvitedScreen(code)],
  [/^\/host$/, () => new NewNightScreen()],
  [/^\/table\/(\d+)$/, (table) => new TableScreen(Number(table))],
  [/^\/table\/(\d+)\/host$/, (table) => new HostScreen(Number(table))],
  [/^\/table\/(\d+)\/ledger$/, (table) => new LedgerScreen("ledger", Number(table))],
  [/^\/tournaments$/, () => new TournamentsScreen()],
  [/^\/tournaments\/(\d+)$/, (number) => new TournamentScreen(Number(number))],
  [/^\/tournaments\/(\d+)\/ledger$/, (number) => new LedgerScreen("tournament_ledger", Number(number))],
  [/^\/history$/, () => new HistoryScreen()],
  [/^\/history\/(\d+)$/, (hand) => new ReplayScreen(Number(hand))],
  [/^\/casino$/, () => new HallScreen()],
  [/^\/casino\/replay(?:\/(\d+))?$/, (hand) => new VideoReplayScreen(hand)],
  [/^\/learn(?:\/([\w-]+))?$/, (lesson) => new LearnScreen(lesson)],
  [/^\/settings$/, () => new SettingsScreen()],
  [/^\/sysop$/, () => new SysopScreen()],
];

/** @param {string} path */
export function screenFor(path) {
  if (!room.me) return new DoorScreen(path.match(INVITE)?.[1] ?? "");
  for (const [pattern, make] of ROUTES) {
    const match = path.match(pattern);
    if (match) return make(match[1]);
  }
  return room.me.guest ? new GuestScreen() : new LobbyScreen();
}
