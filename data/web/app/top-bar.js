// The bar at the top: the room's places, and a tab for each table. Below it, the state of the line.

import { button } from "../parts/forms.js";
import { icon } from "../parts/icons.js";
import { needsMove } from "./attention.js";
import { byId, fill, h } from "./dom.js";
import { capital } from "./format.js";
import { room, titleOf } from "./room.js";
import { path, tableInPath } from "./router.js";

/** @import { View } from "../protocol.js" */

/** @param {string} to @param {string} label @param {Parameters<typeof icon>[0]} picture */
function place(to, label, picture) {
  const here = to === "/" ? path() === to : path().startsWith(to);
  const attributes = { href: `#${to}`, title: label, "aria-current": here && "page" };
  return h("a", attributes, icon(picture), h("span", {}, label));
}

/** @param {View} view */
function tab(view) {
  const due = needsMove(view);
  return h(
    "a",
    {
      href: `#/table/${view.table}`,
      class: due && "due",
      "aria-current": tableInPath() === view.table && "page",
    },
    h("b", {}, capital(titleOf(view))),
    h("small", {}, due ? "Your turn" : `Table ${view.table}`),
  );
}

export function drawTopBar() {
  const bar = byId("top-bar");
  bar.hidden = !room.me;
  const member = !room.me?.guest;
  fill(
    bar,
    h(
      "a",
      { href: "#/", class: "brand", "aria-label": room.name },
      h("img", { src: "art/chip.svg", alt: "", width: 32, height: 32 }),
      h("span", {}, room.name),
    ),
    h("nav", { class: "table-tabs", "aria-label": "Your tables" }, [...room.views.values()].map(tab)),
    h(
      "nav",
      { class: "places", "aria-label": "The room" },
      place("/", member ? "Lobby" : "Home", "home"),
      member && place("/casino", "Casino", "machine"),
      member && place("/tournaments", "Tournaments", "cup"),
      member && place("/history", "History", "clock"),
      member && place("/learn", "Learn", "study"),
      room.me?.sysop && place("/sysop", "Sysop", "key"),
      place("/settings", "Settings", "sliders"),
    ),
  );
}

export function drawLineState() {
  const { connection } = room;
  fill(
    byId("line-state"),
    connection.state === "cut off" && h("p", {}, `${connection.refusal || "Cut off."} Reconnecting…`),
    connection.state === "ended" &&
      h(
        "p",
        {},
        connection.farewell,
        button("Reconnect", () => connection.call()),
      ),
  );
}
