import { svg } from "../app/dom.js";

const STROKES = {
  back: "M15 5l-7 7 7 7",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2",
  close: "M6 6l12 12M18 6L6 18",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8",
  first: "M18 5l-7 7 7 7M6 5v14",
  home: "M3 11l9-8 9 8M6 9v11h12V9M10 20v-6h4v6",
  key: "M8 11a4.500 4.500 0 1 0 0 9 4.500 4.500 0 0 0 0-9zM11.500 12.500L20 4M17 7l3 3",
  last: "M6 5l7 7-7 7M18 5v14",
  machine: "M5 3h14v11l2 4v3H3v-3l2-4zM3 18h18M9.500 7h5l-3 6.500",
  minus: "M5 12h14",
  next: "M9 5l7 7-7 7",
  people: "M9 4a3.500 3.500 0 1 0 0 7 3.500 3.500 0 0 0 0-7zM2 20c0-8 14-8 14 0M19 7v6M16 10h6",
  plus: "M5 12h14M12 5v14",
  send: "M12 19V5M6 11l6-6 6 6",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  study: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1zv14",
  talk: "M4 5h16v11H10l-4 4v-4H4zM8 9h8M8 12h5",
};

/** @param {keyof typeof STROKES} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: STROKES[name] }),
  );
}
