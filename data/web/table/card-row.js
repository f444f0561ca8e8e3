/** A row of cards. Each keeps its element while it keeps its place, so only new ones are seen to be dealt. */

import { cardFace, cardName, FACE_DOWN } from "./card-art.js";
import { make } from "./elements.js";

/**
 * @typedef {object} Marks
 * @property {string[]} [wild]
 * @property {string[]} [winning] The others are dimmed.
 * @property {string[]} [secret] Seen by their owner alone, beside cards that everyone sees.
 * @property {string[]} [rabbit] Never dealt.
 */

/**
 * @param {HTMLElement} row
 * @param {string[]} cards
 * @param {Marks} marks
 */
export function showCards(row, cards, { wild = [], winning = [], secret = [], rabbit = [] }) {
  while (row.children.length > cards.length) row.lastElementChild?.remove();
  let fresh = 0;
  cards.forEach((card, index) => {
    let place = /** @type {HTMLElement | undefined} */ (row.children[index]);
    if (place?.dataset.card !== card) {
      const dealt = cardPlace(card);
      dealt.style.setProperty("--order", String(fresh++));
      if (place) place.replaceWith(dealt);
      else row.append(dealt);
      place = dealt;
    }
    const states = {
      wild: wild.includes(card),
      winning: winning.includes(card),
      secret: secret.includes(card),
      rabbit: rabbit.includes(card),
    };
    for (const [state, on] of Object.entries(states)) place.classList.toggle(state, on);
    place.classList.toggle("beaten", winning.length > 0 && !states.winning);
    const words = [
      cardName(card),
      states.wild && "wild",
      states.winning && "winning",
      states.secret && "hidden from the others",
      states.rabbit && "would have come",
    ];
    place.firstElementChild?.setAttribute("aria-label", words.filter(Boolean).join(", "));
  });
}

/** @param {string} card */
function cardPlace(card) {
  const face = make("span", "playing-card");
  face.setAttribute("role", "img");
  if (card !== FACE_DOWN) {
    face.dataset.suit = card.slice(-1).toLowerCase();
    face.append(cardFace(card));
  }
  const place = make("span", "card-place", face);
  place.dataset.card = card;
  return place;
}
