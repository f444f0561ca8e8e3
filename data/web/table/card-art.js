/** The faces of our cards, 60 by 84. Ranks and suits are paths, so they look the same whatever fonts there are. */

import { draw } from "./elements.js";

/** Strokes in a box 16 by 23. @type {Record<string, [name: string, path: string]>} */
const RANKS = {
  A: ["ace", "M0 23 8 0l8 23M3 16.5h10"],
  2: ["two", "M1 5.5C1.5-1.8 15-2 15 6c0 6-12 10-14 17h14.5"],
  3: ["three", "M1.5 0H14L7 9c11-.5 11 14 .5 14Q2.5 23 .5 19"],
  4: ["four", "M12 23V0L0 16.5h16.5"],
  5: ["five", "M14 0H3L2 10.5C8 6 15 9 15 15.5 15 24 4 25.5 1 19.5"],
  6: ["six", "M12.5 .5C5-1.5 1 5 1 15.5a7 7.5 0 0 0 14 0 7 7 0 0 0-14 0"],
  7: ["seven", "M.5 0H15Q7 11 5.5 23"],
  8: ["eight", "M8 10.5A6 5.25 0 0 1 8 0a6 5.25 0 0 1 0 10.5A7 6.25 0 0 0 8 23a7 6.25 0 0 0 0-12.5"],
  9: ["nine", "M3.5 22.5C11 24.5 15 18 15 7.5a7 7.5 0 0 0-14 0 7 7 0 0 0 14 0"],
  T: ["ten", "M-1 0v23M6.5 6a5.25 6 0 0 1 10.5 0v11a5.25 6 0 0 1-10.5 0z"],
  J: ["jack", "M7 0h6.5v16c0 9-12 9.5-12 1"],
  Q: ["queen", "M.5 8a7.25 8 0 0 1 14.5 0v6.5a7.25 8 0 0 1-14.5 0zM8.5 16l8 8.5"],
  K: ["king", "M1.5 0v23M14.5 0l-13 14.5M6.5 9.5l9 13.5"],
};

/** Shapes in a box 20 by 20. @type {Record<string, [name: string, path: string]>} */
const SUITS = {
  s: [
    "spades",
    "M10 0C7 4.5 1 7.5 1 12c0 4.5 5.5 5.5 8.1 2.2Q8.8 18 6.3 20h7.4q-2.5-2-2.8-5.8C13.5 17.5 19 16.5 19 12c0-4.5-6-7.5-9-12z",
  ],
  h: ["hearts", "M10 20C7 15 .3 11.5.3 6 .3 0 8.2-1 10 5c1.8-6 9.7-5 9.7 1 0 5.5-6.7 9-9.7 14z"],
  d: ["diamonds", "M10-.5Q13.5 5.5 18.5 10 13.5 14.5 10 20.5 6.5 14.5 1.5 10 6.5 5.5 10-.5z"],
  c: [
    "clubs",
    "M7.3 8.2a4.55 4.55 0 1 1 5.4 0 4.55 4.55 0 1 1-1.8 5.6q.3 4.2 2.8 6.2H6.3q2.5-2 2.8-6.2a4.55 4.55 0 1 1-1.8-5.6z",
  ],
};

const STAR = "m10 0 2.8 6.8 7.2.6-5.5 4.8 1.7 7.3-6.2-4-6.2 4 1.7-7.3L0 7.4l7.2-.6z";

/** What the court cards wear. @type {Record<string, string>} */
const CROWNS = {
  K: "M3 18 0 5l7 5 4.7-5V3.5h-2v-2.4h2V-1h2.6v2.1h2v2.4h-2V5L19 10l7-5-3 13zM3 19.5h20V22H3z",
  Q: "M4 18 0 8l6 4 1-8 4 7 2-10 2 10 4-7 1 8 6-4-4 10zM4 19.5h18V22H4z",
  J: "M4 18 3 9l6 4 4-7 4 7 6-4-1 9zM4 19.5h18V22H4z",
};

export const FACE_DOWN = "??";
const JOKER = "O";

/** As in "king of spades". @param {string} card */
export function cardName(card) {
  if (card === FACE_DOWN) return "face-down card";
  if (card === JOKER) return "joker";
  return `${RANKS[card.charAt(0)]?.[0]} of ${SUITS[card.charAt(1)]?.[0]}`;
}

/** @param {string} card */
export function cardFace(card) {
  const rank = card.charAt(0);
  const pip = SUITS[card.charAt(1)]?.[1] ?? STAR;
  const crown = card === JOKER ? undefined : CROWNS[rank];
  const face = draw("svg", { viewBox: "0 0 60 84", "aria-hidden": "true" });
  if (card === JOKER) face.append(draw("path", { d: pip, transform: "translate(4 7)" }));
  else face.append(draw("path", { class: "rank", d: RANKS[rank]?.[1] ?? "", transform: "translate(7 8)" }));
  face.append(draw("path", { d: pip, transform: "translate(5.5 37) scale(.92)" }));
  if (crown) face.append(draw("path", { class: "crown", d: crown, transform: "translate(28 26)" }));
  face.append(draw("path", { class: "pip", d: pip, transform: "translate(27 50) scale(1.4)" }));
  return face;
}
