// Getting the player's attention: the tab's title, sounds, and words for a screen reader.

import { play, yourTurn } from "../table/sounds.js";
import { speak, toast } from "./notices.js";
import { isPoker, isWorthTelling, room } from "./room.js";
import { isAtFelt } from "./router.js";

/** @import { View } from "../protocol.js" */

/** The turn that was last announced at each table. @type {Map<number, number>} */
const announced = new Map();
let place = "";

/** In the casino a bet keeps nobody waiting, unless a clock runs. @param {View} view */
export function needsMove(view) {
  if (!view.moves.length) return false;
  if (view.game === "paigow") return view.ways.length > 0 || view.clock !== null;
  return !(view.game === "video" && view.moves[0].line === "deal");
}

/** They have just dealt it themselves. @param {View} view */
const isMachineInSight = (view) => view.game === "video" && isAtFelt(view.table);

/** @param {string} [title] of the screen, if that has changed */
export function retitle(title = place) {
  place = title;
  const onTurn =
    room.online && [...room.views.values()].some((view) => needsMove(view) && !isMachineInSight(view));
  document.title = [onTurn ? "● Your turn" : place, room.name].filter(Boolean).join(" · ");
}

/** @param {View} view */
function announce(view) {
  if (!needsMove(view) || isMachineInSight(view) || announced.get(view.table) === view.turn) return;
  announced.set(view.table, view.turn);
  yourTurn();
  // The felt says it in full, with the cards.
  if (!(isPoker(view) && isAtFelt(view.table))) speak(`Your turn at table ${view.table}.`);
}

export function watchForAttention() {
  for (const type of /** @type {const} */ (["hello", "view", "gone", "state"]))
    room.on(type, () => retitle());
  room.on("view", announce);
  room.on("event", (event) => {
    // A machine has its own sounds and words, which wait for the cards to turn.
    if (!isAtFelt(event.table) || event.name.startsWith("video.")) return;
    play(event);
    if (isWorthTelling(event)) speak(event.text);
  });
  room.on("line", (line) => {
    if (!room.online) return;
    const talk = document.querySelector("talk-box");
    const inSight = Boolean(talk?.offsetParent && talk.shows(line));
    const forMe = line.kind !== "chat" || line.whisper || line.mentioned || isAtFelt(line.table);
    const words = line.said && !line.whisper ? `${line.name}: ${line.said}` : line.text;
    if (inSight) speak(words);
    else if (forMe) toast(words);
  });
}
