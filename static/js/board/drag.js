/** How far a pointer moves before a press is a drag, in pixels. */
const SLACK = 8;

/**
 * @typedef {object} Grip
 * @property {HTMLElement} piece follows the pointer
 * @property {() => void} [lift] the press has become a drag
 * @property {(x: number, y: number) => boolean} drop whether the piece may stay where it was let go
 */

/**
 * Lets pieces be dragged from an element with a mouse, finger or pen. A press that does not move
 * stays an ordinary click.
 * @param {HTMLElement} element
 * @param {(press: PointerEvent) => Grip | null} grip what a press takes hold of, if anything
 */
export function enableDrag(element, grip) {
  let dragged = false;

  element.addEventListener("pointerdown", (press) => {
    dragged = false;
    const held = press.isPrimary && press.button === 0 ? grip(press) : null;
    if (held) follow(press, held, () => (dragged = true));
  });

  // Left alone, a quick drag ends in an unseen fling, and the next tap would only halt that.
  element.addEventListener("touchmove", (event) => {
    if (dragged && event.cancelable) event.preventDefault();
  }, { passive: false });

  // Letting go of a drag can also fire a click, which would count as one more tap.
  element.addEventListener("click", (event) => {
    if (dragged && event.detail > 0) event.stopPropagation();
  }, { capture: true });
}

/**
 * Puts a piece back that was left where it was dropped.
 * @param {HTMLElement} piece
 */
export function release(piece) {
  piece.classList.remove("dragged", "dropped");
  piece.style.translate = "";
}

/**
 * @param {PointerEvent} press
 * @param {Grip} grip
 * @param {() => void} onDrag
 */
function follow(press, { piece, lift, drop }, onDrag) {
  const gesture = new AbortController();
  const { signal } = gesture;
  const home = piece.getBoundingClientRect();
  let lifted = false;

  addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (pointerId !== press.pointerId) return;
    if (!lifted) {
      if (Math.hypot(clientX - press.clientX, clientY - press.clientY) < SLACK) return;
      lifted = true;
      piece.classList.add("dragged");
      onDrag();
      lift?.();
    }
    piece.style.translate = `${clientX - home.x - home.width / 2}px ${clientY - home.y - home.height / 2}px`;
  }, { signal });

  /** @param {PointerEvent} event */
  const end = ({ pointerId, type, clientX, clientY }) => {
    if (pointerId !== press.pointerId) return;
    gesture.abort();
    if (lifted && type === "pointerup" && drop(clientX, clientY)) piece.classList.add("dropped");
    else release(piece);
  };
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}
