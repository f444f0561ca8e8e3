// The lessons and the glossary, in the server's words, and the way to a practice table.

import { fill, h } from "../app/dom.js";
import { act, ask } from "../app/requests.js";
import { room } from "../app/room.js";
import { button } from "../parts/forms.js";
import { note } from "../parts/layout.js";
import { Screen } from "../screens/screen.js";
import { glossary } from "./glossary.js";
import { lesson } from "./lesson.js";

/** @import { Lessons } from "./wire.js" */

const TABS = { poker: "Basics", ranks: "Hands", ev: "Value", draws: "Draws", glossary: "Glossary" };

/** From the last visit, so that a change of lesson shows at once. @type {Lessons | undefined} */
let known;

function invitation() {
  const start = () => act(["start classic", "tutor on", "ai easy", "deal"]);
  return h(
    "section",
    { class: "green-panel learn-head" },
    h(
      "div",
      { class: "stack" },
      h("h1", {}, "Learn"),
      !room.me?.guest && h("p", {}, "Free chips, an easy opponent, and a tutor who explains each step."),
    ),
    !room.me?.guest && button("Practise with the tutor", start, { class: "primary" }),
  );
}

export class LearnScreen extends Screen {
  #chosen;
  #body = h("div", {}, note("Fetching the lessons…"));
  #drawn = "";

  /** @param {string} [part] of the path */
  constructor(part = "ranks") {
    super();
    this.#chosen = Object.hasOwn(TABS, part) ? part : "ranks";
  }

  open() {
    const tabs = Object.entries(TABS).map(([name, label]) =>
      h("a", { href: `#/learn/${name}`, "aria-current": name === this.#chosen && "page" }, label),
    );
    this.show(
      "Learn",
      invitation(),
      h("nav", { class: "learn-tabs", "aria-label": "Lessons" }, tabs),
      this.#body,
    );
    if (known) this.#draw(known);
  }

  async load() {
    const reply = await ask("lessons");
    if (!reply.answer) return this.refused(reply);
    known = reply.answer;
    this.#draw(known);
  }

  /** @param {Lessons} answer */
  #draw(answer) {
    const text = JSON.stringify(answer);
    if (text === this.#drawn) return; // A search in progress stays.
    this.#drawn = text;
    const chosen = answer.lessons.find(({ name }) => name === this.#chosen);
    fill(this.#body, chosen ? lesson(chosen) : glossary(answer.glossary));
  }
}

customElements.define("learn-screen", LearnScreen);
