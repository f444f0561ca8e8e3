/** Who is drawn at the table, and where. */

import { FACE_DOWN } from "./card-art.js";

/** @import { PokerView, Seat } from "../protocol.js" */

/** For each number of players, where they sit: compass points, clockwise from one's own. */
export const SPOTS = [
  "s",
  "s",
  "s n",
  "s nw ne",
  "s w n e",
  "s sw nw ne se",
  "s sw nw n ne se",
  "s sw w nw ne e se",
  "s sw w nw n ne e se",
].map((spots) => spots.split(" "));

/**
 * Clockwise from the caller. While more wait than there are spots, those in the hand come first.
 * @param {PokerView} view
 * @param {Seat[]} earlier Drawn in this hand. Those who have left stay until the next, so that nobody moves.
 */
export function seatsInSight(view, earlier) {
  const left = earlier.filter(
    (was) => !view.seats.some((seat) => seat.name === was.name || seat.place === was.place),
  );
  const seats = [...view.seats, ...left.map(departed)];
  const bottom = seats.find((seat) => seat.me)?.place ?? 0;
  const end = Math.max(...seats.map(({ place }) => place)) + 1;
  /** @param {Seat} seat */
  const claim = (seat) => (seat.me ? 2 : seat.cards?.length ? 1 : 0);
  /** @param {Seat} seat */
  const distance = (seat) => seat.place + (seat.place < bottom ? end : 0);
  return seats
    .sort((a, b) => claim(b) - claim(a))
    .slice(0, SPOTS.length - 1)
    .sort((a, b) => distance(a) - distance(b));
}

/**
 * @param {Seat} seat
 * @returns {Seat & { left: true }}
 */
function departed({ place, name, ai, cards = [] }) {
  return {
    place,
    name,
    ai,
    stack: 0,
    left: true,
    last_move: "left",
    cards: cards.includes(FACE_DOWN) ? [] : cards,
  };
}
