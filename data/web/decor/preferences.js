// The Preferences dialog. A choice shows at once, in its sample and on the floor behind it.

import { fill, h } from "../app/dom.js";
import { button, field, toggle } from "../parts/forms.js";
import { note } from "../parts/layout.js";
import { FACE_DOWN } from "../table/card-art.js";
import { showCards } from "../table/card-row.js";
import { muted } from "../table/synth.js";
import { canShow, gallery, OWN } from "./backs.js";
import { choose, chosen, dealMs, OPTIONS } from "./choices.js";
import { adoptPicture } from "./own-picture.js";
import { openSheet } from "./sheet.js";
import { complaints, refreshSite, site } from "./site.js";
import { testSound } from "./sounds.js";

/** @import { Child } from "../app/dom.js" */
/** @import { Choice } from "./choices.js" */

/** @type {[label: string, what: Parameters<typeof testSound>[0]][]} */
const TESTS = [
  ["Start-up", "start"],
  ["Card", "card"],
  ["Small win", 1],
  ["From 25", 25],
  ["From 200", 200],
  ["Above 250", 251],
];

/** @param {string} legend @param {(Child | Child[])[]} children */
const group = (legend, ...children) => h("fieldset", {}, h("legend", {}, legend), ...children);

/** @param {Choice} name @param {string} value @param {string} label @param {Child} [picture] */
function option(name, value, label, picture) {
  const onchange = () => choose(name, value);
  const input = h("input", { type: "radio", name, value, checked: chosen(name) === value, onchange });
  return h("label", { class: "decor-option" }, input, picture, h("span", {}, label));
}

/** @param {string} legend @param {keyof typeof OPTIONS} name */
function oneOf(legend, name) {
  const options = Object.entries(OPTIONS[name]).map(([value, label]) => option(name, value, label));
  return group(legend, h("div", { class: "decor-strip" }, options));
}

/** @param {string} label @param {"rightClick" | "hints"} name */
const onOrOff = (label, name) =>
  toggle(label, chosen(name) === "on", (on) => choose(name, on ? "on" : "off")).row;

function backs() {
  const pictures = h("div", { class: "decor-gallery" });
  const problem = h("p", { class: "problem", role: "alert" });
  const picker = h("input", { type: "file", accept: "image/*", hidden: true });
  const pick = button("Use my own picture", () => picker.click());
  const forget = button("Forget it", () => {
    if (chosen("back") === OWN) choose("back", "");
    choose("picture", "");
    pick.focus();
    return draw();
  });
  /** @param {ReturnType<typeof gallery>} all */
  const show = (all) => {
    const focused = pictures.contains(document.activeElement);
    pictures.replaceChildren(
      ...all.map(({ value, label, url }) => option("back", value, label, h("img", { src: url, alt: "" }))),
    );
    if (focused) pictures.querySelector(/** @type {"input"} */ (":checked"))?.focus();
    forget.hidden = !chosen("picture");
  };
  const draw = async () => {
    const all = gallery(await site());
    const sound = await Promise.all(all.map(canShow));
    show(all.filter((_, at) => sound[at]));
  };
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) problem.textContent = await adoptPicture(file);
    picker.value = "";
    problem.scrollIntoView({ block: "nearest" });
    await draw();
  });
  show(gallery());
  void draw();
  const own = h("div", { class: "buttons" }, pick, forget, picker);
  return group("Card back", pictures, own, problem, note("Your picture stays in this browser."));
}

function floors() {
  const options = Object.entries(OPTIONS.floor).map(([value, label]) =>
    option(
      "floor",
      value,
      label,
      h("i", { class: "casino-floor", "data-floor": value, "aria-hidden": "true" }, "♠"),
    ),
  );
  return group("Background", h("div", { class: "decor-gallery" }, options));
}

function sounds() {
  const volume = h("input", { type: "range", min: 0, max: 100, step: 5, value: chosen("volume") });
  volume.addEventListener("input", () => choose("volume", volume.value));
  volume.addEventListener("change", () => testSound("card"));
  const tests = TESTS.map(([label, what]) => button(label, () => testSound(what)));
  return [
    oneOf("Sounds", "sounds"),
    muted() && note("Sounds are off for the whole page, in Settings. Only the tests will play."),
    oneOf("Small win's sound", "smallWin"),
    field("Volume", volume),
    group("Test a sound", h("div", { class: "decor-tests" }, tests)),
  ];
}

/** @param {HTMLElement} row */
function dealSample(row) {
  row.replaceChildren();
  row.style.setProperty("--pause", `${dealMs()}ms`);
  showCards(row, ["As", "Kh", FACE_DOWN, FACE_DOWN], {});
}

export function openPreferences() {
  if (document.querySelector(".preferences")) return;
  void refreshSite();
  const row = h("div", { class: "card-row" });
  const words = h("p", {}, h("b", {}, "Royal flush"), h("span", {}, "Win 4,000"), h("small", {}, "Bet 5"));
  const sample = h("div", { class: "casino-floor decor-sample", "aria-hidden": "true" }, row, words);
  const problems = h("div", { class: "stack decor-problems", role: "status" });
  const speed = oneOf("Deal speed", "speed");
  speed.addEventListener("change", () => dealSample(row));
  const body = h(
    "div",
    { class: "sheet-body" },
    backs(),
    floors(),
    oneOf("Card size", "size"),
    speed,
    h(
      "div",
      {},
      onOrOff("Right-click presses the button in focus", "rightClick"),
      onOrOff("Hint area", "hints"),
    ),
    sounds(),
    problems,
  );
  const listProblems = async () => {
    const all = new Set([...((await site())?.problems ?? []), ...complaints]);
    fill(
      problems,
      [...all].map((text) => h("p", { class: "problem" }, text)),
    );
  };
  document.addEventListener("decor-complaint", listProblems);
  openSheet("Preferences", "preferences", sample, body).addEventListener("close", () =>
    document.removeEventListener("decor-complaint", listProblems),
  );
  dealSample(row);
  void listProblems();
}
