// One lesson, with its cards drawn and its figures in tables.

import { h } from "../app/dom.js";
import { grid } from "../parts/layout.js";
import { showCards } from "../table/card-row.js";

/** @import { Lesson, LessonPart } from "./wire.js" */

/** @param {LessonPart} part @param {string} mark what a marked card is, for a screen reader */
function hand({ cards, marked }, mark) {
  const row = h("div", { class: "card-row" });
  showCards(row, cards, {});
  for (const [at, place] of [...row.children].entries()) {
    const face = place.firstElementChild;
    if (!marked.includes(cards[at])) place.classList.add("aside");
    else if (face) face.ariaLabel += `, ${mark}`;
  }
  return row;
}

/** @param {Lesson} lesson */
export function lesson({ name, title, parts }) {
  const drawn = parts.map((part) => {
    const [heads, ...rows] = part.rows;
    return h(
      "div",
      { class: part.title || heads ? "panel lesson-part" : "lesson-words" },
      part.title && h("h3", {}, part.title),
      part.cards.length > 0 && hand(part, name === "ev" ? "held" : "counts"),
      h("p", {}, part.text),
      heads && grid(heads, rows),
    );
  });
  return h("article", { class: "lesson", "data-lesson": name }, h("h2", {}, title), drawn);
}
