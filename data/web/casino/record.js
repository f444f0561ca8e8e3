// A player's figures, royals and LOG.

import { h } from "../app/dom.js";
import { count } from "../app/format.js";
import { accepted, ask } from "../app/requests.js";
import { download } from "../parts/download.js";
import { linkButton } from "../parts/forms.js";
import { figures, item, list, net, note } from "../parts/layout.js";
import { cardRow, dated, money } from "./shared.js";

/** @import { Casino, HallRoyal, VideoFigures } from "./wire.js" */

/** @param {VideoFigures} own */
export function ownFigures({ hands, wins, bet, paid, mistakes, seconds }) {
  if (!hands) return note("No hands for chips yet. Practice hands don't count here.");
  return figures([
    ["Hands", count(hands)],
    ["Wins", count(wins)],
    ["Losses", count(hands - wins)],
    ["Hands an hour", seconds >= 1 ? count(Math.round((hands * 3600) / seconds)) : "–"],
    ["Bet", count(bet)],
    ["Paid", count(paid)],
    ["Net", net(paid - bet)],
    ["Return", `${((paid / bet) * 100).toFixed(1)}%`],
    ["Mistakes cost", mistakes.toFixed(2)],
  ]);
}

/** @param {HallRoyal} royal */
function royalItem({ hand, at, machine, cards, pay, jackpot, practice }) {
  const row = item(
    `${money(pay, practice)}${jackpot ? ": the jackpot" : ""}`,
    `${machine} · ${dated(at)}`,
    linkButton("Replay", `/casino/replay/${hand}`, { "aria-label": `Replay hand ${hand}` }),
  );
  row.prepend(cardRow(cards));
  return row;
}

/** @param {Casino} casino */
export function ownRoyals({ royals, royals_whole }) {
  const otherwise = royals_whole ? "None yet. Each one that you make is kept here." : "None so far.";
  return h(
    "div",
    { class: "royals" },
    list(royals.map(royalItem), otherwise),
    !royals_whole && note("Searching your older hands…"),
  );
}

/** It comes in parts, newest first, each named for its first and last hands. */
export async function saveLog() {
  /** @type {string[]} */
  const parts = [];
  let reply = await ask("video_log");
  while (reply.answer) {
    parts.unshift(reply.answer.text);
    reply = await ask("video_log", Number.parseInt(reply.answer.name, 10));
  }
  if (parts.length && reply.code === "not_found") download("pokerdoor.log", parts.join(""));
  else accepted(reply);
}
