/** Small helpers for the document. Text only ever goes in as text, never as markup. */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} selector */
export function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/**
 * @param {string} tag
 * @param {...(Node | string)} children
 */
export function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/**
 * Sets custom properties: `{ row: 2 }` is `--row: 2`.
 * @param {HTMLElement} element
 * @param {Record<string, number>} properties
 */
export function setStyle(element, properties) {
  for (const [name, value] of Object.entries(properties)) {
    element.style.setProperty(`--${name}`, String(value));
  }
}

/**
 * Writes to a live region. A screen reader speaks only when the text changes, so a repeat differs
 * by a no-break space at its end.
 * @param {HTMLElement} region
 * @param {string} text
 */
export function announce(region, text) {
  region.textContent = text && text === region.textContent ? `${text}\u00a0` : text;
}

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Animates, unless the player has asked for no motion.
 * @param {Element} element
 * @param {PropertyIndexedKeyframes} keyframes
 * @param {number} duration
 */
export async function move(element, keyframes, duration, easing = "ease-out") {
  if (!stillness.matches) await element.animate(keyframes, { duration, easing }).finished;
}
