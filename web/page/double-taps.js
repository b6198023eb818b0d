/**
 * Makes a double tap, or a double click, one action.
 *
 * A button often goes away when it is pressed, or a dialog covers it. The second tap would then hit
 * whatever has taken its place. Only moves and Undo are worth pressing twice that quickly.
 */

const DOUBLE_TAP_MS = 500;
/** About a fingertip. */
const DOUBLE_TAP_PIXELS = 48;
const REPEATABLE = "[data-move], #undo";

/** @typedef {{button: Element, x: number, y: number, time: number}} Tap */

/**
 * @param {number} x
 * @param {number} y
 */
const buttonAt = (x, y) => document.elementFromPoint(x, y)?.closest("button");

/**
 * @param {Tap} first
 * @param {PointerEvent} press
 */
function isSecondTap({ button, x, y, time }, { clientX, clientY, timeStamp }) {
  const isSoon = timeStamp - time < DOUBLE_TAP_MS;
  if (!isSoon || Math.hypot(clientX - x, clientY - y) > DOUBLE_TAP_PIXELS) return false;
  if (buttonAt(x, y) !== button) return true;
  return buttonAt(clientX, clientY) === button && !button.matches(REPEATABLE);
}

/** Its listeners capture, so an ignored tap reaches no other. */
export function ignoreSecondTaps() {
  /** @type {Tap | null} */
  let first = null;
  let isIgnoring = false;

  /** @param {Event} event */
  function ignore(event) {
    if (!isIgnoring) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {PointerEvent} event */
  function press(event) {
    isIgnoring = first !== null && isSecondTap(first, event);
    ignore(event);
    if (isIgnoring) return;
    const { clientX: x, clientY: y, timeStamp: time } = event;
    const button = buttonAt(x, y);
    first = button ? { button, x, y, time } : null;
  }

  /** @param {MouseEvent} event */
  function click(event) {
    ignore(event);
    if (first && !isIgnoring) first.time = event.timeStamp;
    isIgnoring = false;
  }

  function reset() {
    first = null;
    isIgnoring = false;
  }

  addEventListener("pointerdown", press, { capture: true });
  addEventListener("click", click, { capture: true });
  // A tap beside the help asks to close it.
  addEventListener("cancel", ignore, { capture: true });
  addEventListener("keydown", reset, { capture: true });
  addEventListener("pointercancel", reset, { capture: true });
}
