// The picture on the cards' backs: one of ours, the sysop's, or the player's own.

import { capital } from "../app/format.js";
import { room } from "../app/room.js";
import { chosen, USUAL } from "./choices.js";
import { complain, site } from "./site.js";

/** @import { Decor } from "./wire.js" */
/** @typedef {{ value: string, label: string, url: string }} Back A sysop's has its file's name as its value. */

export const OWN = "own";

/** @type {Back[]} */
const BUILT_IN = ["beacon", "fox", "koi", "balloon", "owl", "rocket", "clipper", "desert"].map((name) => ({
  value: name,
  label: capital(name),
  url: `decor/backs/${name}.svg`,
}));

/** @param {Decor} [decor] @returns {Back[]} */
export function gallery(decor) {
  const added = (decor?.backs ?? []).map(({ name, file, url }) => ({
    value: file,
    label: capital(name),
    url,
  }));
  const own = chosen("picture") ? [{ value: OWN, label: "Your own", url: chosen("picture") }] : [];
  return [...BUILT_IN, ...added, ...own];
}

/** @param {Back} back */
export async function canShow({ value, url }) {
  const image = new Image();
  image.src = url;
  try {
    await image.decode();
    return true;
  } catch {
    complain(`${nameOf(value)} is not a picture that this browser can show. The built-in back is used.`);
    return false;
  }
}

/** @param {string} value */
const nameOf = (value) => (value === OWN ? "Your own picture" : value);

/** Undefined if the usual one must do. @param {string} value */
async function addressOf(value) {
  const builtIn = BUILT_IN.find((back) => back.value === value);
  if (builtIn) return builtIn.url;
  const decor = value === OWN ? undefined : await site();
  if (value !== OWN && !decor) return undefined; // Until the line is up.
  const back = gallery(decor).find((each) => each.value === value);
  if (back) return (await canShow(back)) ? back.url : undefined;
  const refusal = decor?.problems.find((problem) => problem.startsWith(`${value} `));
  complain(refusal ?? `${nameOf(value)} is missing. The built-in back is used.`);
  return undefined;
}

async function wear() {
  const value = chosen("back");
  const address = (await addressOf(value)) ?? `decor/backs/${USUAL.back}.svg`;
  if (value !== chosen("back")) return;
  document.documentElement.style.setProperty("--casino-back", `url("${new URL(address, document.baseURI)}")`);
}

document.addEventListener("decor-changed", wear);
room.on("state", () => room.online && wear());
void wear();
