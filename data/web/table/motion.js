/** Things that slide over the felt. They only decorate: the table is already drawn as it will end up. */

import { chipPile } from "./chips.js";
import { make } from "./elements.js";

/** In milliseconds; zero when motion is off. @param {Element} element */
export function pace(element) {
  const time = getComputedStyle(element).getPropertyValue("--slow").trim();
  return document.hidden ? 0 : Number.parseFloat(time) * (time.endsWith("ms") ? 1 : 1000) || 0;
}

/**
 * @param {HTMLElement} felt
 * @param {HTMLElement} thing
 * @param {Element} from
 * @param {Element} to
 * @param {number} after How many slides come first.
 */
function slide(felt, thing, from, to, after) {
  const duration = pace(felt);
  if (!duration) return;
  const origin = felt.getBoundingClientRect();
  /** @param {Element} element */
  const at = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return `calc(${x + width / 2 - origin.x}px - 50%) calc(${y + height / 2 - origin.y}px - 50%)`;
  };
  const slider = make("div", "sliding", thing);
  slider.setAttribute("aria-hidden", "true");
  felt.append(slider);
  const animation = slider.animate(
    [
      { translate: at(from), opacity: 1 },
      { opacity: 1, offset: 0.9 },
      { translate: at(to), opacity: 0 },
    ],
    { duration: duration * 1.3, delay: after * duration * 1.3, easing: "ease-in-out" },
  );
  animation.onfinish = animation.oncancel = () => slider.remove();
}

/**
 * @param {HTMLElement} felt
 * @param {number} amount
 * @param {Element} from
 * @param {Element} to
 */
export function slideChips(felt, amount, from, to, after = 0) {
  slide(felt, chipPile(amount, 3), from, to, after);
}

/**
 * @param {HTMLElement} felt
 * @param {Element} from
 * @param {Element} to
 */
export function muck(felt, from, to) {
  const back = () => make("span", "card-place", make("span", "playing-card"));
  slide(felt, make("div", "card-row", back(), back()), from, to, 0);
}

/** Two taps on the table, for a check. @param {Element} plate */
export function knock(plate) {
  plate.animate({ translate: ["0 0", "0 2px", "0 0", "0 2px", "0 0"] }, pace(plate));
}
