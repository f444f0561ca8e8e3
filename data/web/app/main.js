// Starts the page, and keeps the right screen up.

import { watchForAttention } from "./attention.js";
import { byId } from "./dom.js";
import { clearToasts } from "./notices.js";
import { applyPreferences } from "./preferences.js";
import { answerPrompt } from "./requests.js";
import { room } from "./room.js";
import { go, path, redirect } from "./router.js";
import { screenFor } from "./routes.js";
import { recall } from "./storage.js";
import { drawLineState, drawTopBar } from "./top-bar.js";

/** Whom the screen that is up was made for. */
let shownFor = "";

const visitor = () => (room.me ? `${room.me.name} ${room.me.guest}` : "nobody");

function show() {
  if (!room.me && room.connection.state !== "out") return; // A token is being tried.
  const main = byId("screen");
  shownFor = visitor();
  clearToasts();
  main.replaceChildren(screenFor(path()));
  main.scrollTo(0, 0);
  if (!main.contains(document.activeElement)) main.focus();
  drawTopBar();
}

/** A bare address, or the invite that a guest came by, leads to the seat that is waiting. */
function arrive() {
  const invited = room.me?.guest && path() === `/t/${recall("invite")}`;
  if (!room.me || (location.hash && !invited)) return;
  const table = room.main ?? room.me.tables[0];
  history.replaceState(null, "", table === undefined ? "#/" : `#/table/${table}`);
}

room.on("state", () => {
  drawLineState();
  if (!room.online) document.querySelector("dialog")?.close();
  if (room.online) drawTopBar();
  if (shownFor === visitor()) return;
  arrive();
  show();
});
room.on("welcome", () => {
  if (!room.online) return;
  if (shownFor !== visitor() || path() === "/sysop") show();
  else drawTopBar();
});
room.on("main", ({ table }) => {
  // The one that follows a login says nothing new, and mustn't undo a bookmark.
  if (!room.online || table === null) return;
  (path().startsWith("/t/") ? redirect : go)(`/table/${table}`);
});
room.on("prompt", answerPrompt);
room.on("view", () => room.online && drawTopBar());
room.on("gone", drawTopBar);
addEventListener("hashchange", show);

applyPreferences();
watchForAttention();
room.connection.start();
