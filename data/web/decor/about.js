// The About box.

import { h } from "../app/dom.js";
import { note } from "../parts/layout.js";
import { openSheet } from "./sheet.js";
import { refreshSite } from "./site.js";
import { sign } from "./splash.js";

export async function openAbout() {
  const name = h("h3", { "aria-live": "polite" }, "pokerdoor");
  const words = h("p", {}, "A card room and casino for friends, by browser, telnet, SSH or bulletin board.");
  const chips = note("The chips are play money. They can't be bought or cashed.");
  openSheet("About", "about-box", h("div", { class: "sheet-body" }, sign(), name, words, chips));
  const answer = await refreshSite();
  if (answer) name.append(` ${answer.version}`);
}
