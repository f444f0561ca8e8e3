// What the server has for the casino: its version, and its sysop's backs and sounds.

import { toast } from "../app/notices.js";
import { ask } from "../app/requests.js";
import { room } from "../app/room.js";

/** @import { Decor } from "./wire.js" */

/** @type {Promise<Decor | undefined> | undefined} */
let latest;
/** What has gone wrong with a file in this browser. @type {Set<string>} */
export const complaints = new Set();

/** Undefined while the line is down. */
export const site = async () => (await latest) ?? refreshSite();

export function refreshSite() {
  latest = room.online ? ask("decor").then(({ answer }) => answer) : undefined;
  return latest;
}

/** Each is said once, and stays in Preferences. @param {string} problem */
export function complain(problem) {
  if (complaints.has(problem)) return;
  complaints.add(problem);
  toast(problem, "bad");
  document.dispatchEvent(new Event("decor-complaint"));
}
