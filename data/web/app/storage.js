// What the browser keeps. Rooms under different paths of one host each have their own.

/** @param {string} name */
const key = (name) => `pokerdoor:${location.pathname}:${name}`;

/** For a browser that forbids storage, where nothing outlasts the page. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(key(name)) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} name @param {string} value empty to forget it */
export function keep(name, value) {
  try {
    if (value) localStorage.setItem(key(name), value);
    else localStorage.removeItem(key(name));
  } catch {
    unsaved.set(name, value);
  }
}
