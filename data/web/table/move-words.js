/** What the move bar says. */

import { cardName } from "./card-art.js";
import { figure } from "./elements.js";

/** @import { Move, PokerView } from "../protocol.js" */

/** @param {number} count */
export const cardCount = (count) => (count === 1 ? "1 card" : `${count} cards`);

/** @param {Move} move */
export function discardHint({ min_cards: least, max_cards: most }) {
  return `Pick ${least === most ? "" : "up to "}${cardCount(most ?? 0)} to throw away`;
}

/** @param {PokerView} view */
export function resultWords({ seats }) {
  const winners = seats.filter(({ won }) => won).sort((a, b) => Number(!a.me) - Number(!b.me));
  const hand = winners.length === 1 && winners[0]?.hand_name;
  const words = winners.map(({ me, name, won }) => `${me ? "You win" : `${name} wins`} ${figure(won ?? 0)}`);
  return words.join(", ") + (hand ? `: ${hand}` : "");
}

/** @param {PokerView} view */
export function turnWords({ cards, board, pot, moves }) {
  const choices = moves.map(({ line, chips, min }) => [line, chips ?? min].join(" ").trim());
  const shared = board.length ? ` Board: ${board.map(cardName).join(", ")}.` : "";
  return `Your turn: ${choices.join(", ")}. You hold ${cards.map(cardName).join(", ")}.${shared} Pot ${figure(pot)}.`;
}
