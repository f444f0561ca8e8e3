// Where the page is. The place is in the hash, so back, forward and bookmarks work.

export const path = () => location.hash.slice(1) || "/";

/** @param {string} to */
export function go(to) {
  location.hash = to;
}

/** Go, leaving no step for Back to trip on. @param {string} to */
export function redirect(to) {
  location.replace(`#${to}`);
}

/** The table that this place belongs to. */
export function tableInPath() {
  const match = path().match(/^\/table\/(\d+)/);
  return match ? Number(match[1]) : undefined;
}

/** @param {number | undefined} table */
export const isAtFelt = (table) => path() === `/table/${table}`;
