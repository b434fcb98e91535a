/** How long a piece is under way, in milliseconds. */
const GLIDE = 280;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Nothing when the player asks for less motion. */
export function glideTime() {
  return reducedMotion.matches ? 0 : GLIDE;
}

/**
 * Makes an element, which already stands in its new place, seem to come from its old one.
 * @param {HTMLElement} element
 * @param {DOMRect | undefined} origin
 * @param {{lifted?: boolean}} [options] whether it is carried through the air, or slides
 */
export function glide(element, origin, { lifted = false } = {}) {
  if (!origin?.width || !glideTime()) return;
  for (const animation of element.getAnimations()) animation.cancel();
  const goal = element.getBoundingClientRect();
  const dx = origin.x + origin.width / 2 - (goal.x + goal.width / 2);
  const dy = origin.y + origin.height / 2 - (goal.y + goal.height / 2);
  const scale = origin.width / goal.width;
  element.animate(
    {
      translate: [`${dx}px ${dy}px`, "0 0"],
      scale: lifted ? [String(scale), String(Math.max(scale, 1) * 1.2), "1"] : [String(scale), "1"],
      zIndex: [3, 3],
    },
    { duration: GLIDE, easing: "cubic-bezier(.35, 0, .25, 1)" },
  );
}

/**
 * Says "no" with a shake of the head.
 * @param {Element} element
 */
export function shake(element) {
  element.animate({ translate: ["0", "-9%", "8%", "-5%", "3%", "0"] }, glideTime());
}

/**
 * Gives the sails half a turn.
 * @param {Element} element
 */
export function whirl(element) {
  element.animate({ transform: ["rotate(0)", "rotate(180deg)"] }, { duration: 4 * glideTime(), easing: "cubic-bezier(.2, .6, .3, 1)" });
}
