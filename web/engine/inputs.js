/** Checks on what a caller passes, before WebAssembly would silently round or wrap it. */

/** By rank. */
const TILES = Array.from({ length: 64 }, (_, rank) => rank && 2 ** rank);

/** @param {unknown} input */
export function quote(input) {
  const text = typeof input === "string" ? JSON.stringify(input) : String(input);
  return text.length > 40 ? `${text.slice(0, 40)}…` : text;
}

/**
 * @param {string} name
 * @param {unknown} input
 * @param {number} least
 * @param {number} most
 */
export function integer(name, input, least, most) {
  if (typeof input !== "number") {
    throw new TypeError(`${name} must be a number, not ${quote(input)}`);
  }
  if (!Number.isInteger(input) || input < least || input > most) {
    throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${input}`);
  }
  return input;
}

/**
 * Or `game2048(5)` would quietly give the default size, and a misspelt rule the standard one.
 * @template Options
 * @param {Options} options
 * @param {string} [what]
 * @param {readonly string[]} [allowed] The only names that it may have.
 */
export function named(options, what = "options", allowed = undefined) {
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`${what} go in an object, by name, not as ${quote(options)}`);
  }
  const stray = allowed && Object.keys(options).find((name) => !allowed.includes(name));
  if (allowed && stray !== undefined) {
    throw new TypeError(`${what} can be ${allowed.join(", ")}, but not ${quote(stray)}`);
  }
  return options;
}

/** @param {unknown} seed Picks a number if undefined. */
export function gameNumber(seed = Math.floor(Math.random() * 2 ** 32)) {
  return integer("seed", seed, 0, 2 ** 32 - 1);
}

/** @param {unknown} value A tile, or 0 for none. */
export function rankOf(value, name = "a tile") {
  const tile = integer(name, value, 0, 2 ** 40);
  const rank = tile && Math.round(Math.log2(tile));
  if (tileOf(rank) !== tile) {
    throw new RangeError(`${name} must be a power of two from 2, not ${tile}`);
  }
  return rank;
}

/** @param {number} rank */
export function tileOf(rank) {
  return TILES[rank];
}

/** @param {unknown} day */
export function dateOf(day) {
  const parts = typeof day === "string" && /^(\d{4})-(\d\d)-(\d\d)$/.exec(day);
  if (!parts) throw new RangeError(`day must be a date such as "2026-01-31", not ${quote(day)}`);
  return parts.slice(1).map(Number);
}

/** Today by the local calendar, such as "2026-01-31". */
export function today() {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}
