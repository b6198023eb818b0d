/** Drop Merge's board as rows, top first, and as stacks, each from its bottom. */

/** @param {number[][]} board */
export function stacksOf(board) {
  const stack = (/** @type {number} */ column) => board.map((row) => row[column]).filter(Boolean);
  return board[0].map((_, column) => stack(column).reverse());
}

/**
 * @param {number[][]} stacks
 * @param {{columns: number, rows: number}} size
 * @returns {number[][]}
 */
export function boardOf(stacks, { columns, rows }) {
  const fits = (/** @type {unknown} */ stack) =>
    Array.isArray(stack) && stack.length <= rows && Array.from(stack).every(Boolean);
  if (!Array.isArray(stacks) || stacks.length !== columns || !Array.from(stacks).every(fits)) {
    throw new RangeError(`stacks must be ${columns} lists of at most ${rows} tiles`);
  }
  const row = (/** @type {number} */ height) => stacks.map((stack) => stack[height] ?? 0);
  return Array.from({ length: rows }, (_, height) => row(height)).reverse();
}
