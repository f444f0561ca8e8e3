// What each part of the machine is for: a line for the hint area, and more for F1.

import { h } from "../app/dom.js";
import { openDialog } from "./dialog.js";

/** By `data-part`. @type {Record<string, [name: string, hint: string, more: string]>} */
const PARTS = {
  machine: [
    "Video poker",
    "Deal five cards, hold any, and draw once. F1 gives help.",
    "The cards that you don't hold are replaced, and the best line of the pay table is paid.",
  ],
  pays: [
    "The pay table",
    "What each hand pays, in units. Your bet's column and your hand's line are lit.",
    "Only the best line is paid. Look at the top line: it may pay far more for five units.",
  ],
  card: [
    "The cards",
    "Click a card, or press 1 to 5, to hold it or let it go.",
    "Held cards stay, and the rest are replaced at the draw. A card marked W is wild.",
  ],
  quit: ["Quit", "Leave this machine.", "It is dull during a hand. Your winnings are yours already."],
  one: [
    "Bet 1",
    "Bet one more unit. Reaching five deals the hand.",
    "After five it starts again at one. Nothing is taken until the deal.",
  ],
  max: ["Bet Max", "Bet five units, and deal at once.", "Five units stays the bet for the next Deal."],
  deal: [
    "Deal and Draw",
    "Deal a hand at this bet, or draw in place of the cards that aren't held.",
    "A dealt hand waits for you if the line drops, and can be finished from a terminal.",
  ],
  bet: ["Bet", "What a hand costs.", "Bet 1 and Bet Max change it between hands."],
  win: ["Win", "What the last hand paid.", "It is in your credits already."],
  credits: [
    "Credits",
    "What you have to play with: your wallet's chips, or practice credits.",
    "The menu switches between them. Practice credits can go below zero, and be reset.",
  ],
  jackpot: [
    "The jackpot",
    "The top line wins this, on a bet of five units.",
    "It grows with each bet at the linked machines, and is brought up to date as you deal.",
  ],
  hint: [
    "Hint",
    "See what each way to hold these cards is worth.",
    "The values are exact. The menu's trainer warns you before a worse hold than the best.",
  ],
  menu: [
    "The menu",
    "Practice credits, the trainer, preferences and replay.",
    "Preferences has the card backs, backgrounds, deal speed and sounds.",
  ],
};

const KEYS = [
  ["1 to 5", "Hold a card, or let it go"],
  ["D", "Deal or draw"],
  ["U, M", "Bet 1, Bet Max"],
  ["Q", "Quit"],
  ["H", "Hint"],
  ["Enter, Space", "Press the ringed button"],
  ["← →", "Move the ring"],
];

/** @param {EventTarget | null} target */
function partOf(target) {
  const part = target instanceof Element ? target.closest("[data-part]")?.getAttribute("data-part") : null;
  return PARTS[part ?? "machine"] ?? PARTS.machine;
}

/** @param {EventTarget | null} target */
export const hintFor = (target) => partOf(target)[1];

/** @param {EventTarget | null} target */
export function openHelp(target) {
  const [name, hint, more] = partOf(target);
  const keys = KEYS.map(([key, does]) => h("div", {}, h("dt", {}, key), h("dd", {}, does)));
  openDialog(`Help: ${name}`, h("p", {}, `${hint} ${more}`), h("dl", { class: "vp-facts" }, keys));
}
