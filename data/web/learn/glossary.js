// The glossary, which narrows as one types.

import { h } from "../app/dom.js";
import { field } from "../parts/forms.js";

/** @import { GlossaryTerm } from "./wire.js" */

/** @param {string} text */
const squeezed = (text) => text.toLowerCase().replace(/[-\s'’]/g, "");

/** @param {string} title @param {GlossaryTerm[]} terms */
function section(title, terms) {
  const entries = terms.map((term) => h("div", {}, h("dt", {}, term.title), h("dd", {}, term.meaning)));
  return terms.length > 0 && h("section", { class: "panel stack" }, h("h3", {}, title), h("dl", {}, entries));
}

/** Those of that very name come first. @param {GlossaryTerm[]} terms @param {string} typed */
function matches(terms, typed) {
  const wanted = squeezed(typed);
  /** @param {GlossaryTerm} term */
  const names = (term) => [term.title, ...term.also].map(squeezed);
  const found = [
    ...terms.filter((term) => names(term).includes(wanted)),
    ...terms.filter((term) => names(term).some((name) => name.includes(wanted))),
    ...terms.filter((term) => term.meaning.toLowerCase().includes(typed.toLowerCase())),
  ];
  return [...new Set(found)];
}

/** @param {GlossaryTerm[]} terms */
export function glossary(terms) {
  const search = h("input", { type: "search", autocomplete: "off", placeholder: "Flush, side pot, ICM…" });
  const status = h("p", { class: "note", role: "status" });
  const list = h("div", { class: "stack wide-gap" });
  const subjects = [...new Set(terms.map(({ subject }) => subject))];
  function draw() {
    const typed = search.value.trim();
    const found = typed ? matches(terms, typed) : terms;
    const sections = typed
      ? [section("Found", found)]
      : subjects.map((subject) =>
          section(
            subject,
            terms.filter((term) => term.subject === subject),
          ),
        );
    list.replaceChildren(...sections.filter((each) => each !== false));
    status.textContent = found.length
      ? `${found.length} of ${terms.length} terms`
      : `Nothing matches "${typed}".`;
  }
  search.addEventListener("input", draw);
  draw();
  return h(
    "article",
    { class: "glossary stack" },
    h("h2", {}, "Glossary"),
    field("Find a word", search),
    status,
    list,
  );
}
