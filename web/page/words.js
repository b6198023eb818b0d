/** A game in words, for messages and screen readers. Columns and rows count from 1 here. */

/** @import { Game, Move, Position, Turn } from "../engine/dropmerge.js" */

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Game} game */
export function firstStep({ target }) {
  return target
    ? `Swipe or use the arrow keys. Merge equal tiles to make ${target}.`
    : "Pick a column. A tile that lands on its equal merges with it.";
}

/** @param {Move} move */
export function advice(move) {
  if (typeof move === "number") return `drop in column ${move + 1}`;
  return move === "discard" ? "discard this tile" : `slide ${move}`;
}

/**
 * @param {Move} move
 * @param {Position} position
 */
export function refusal(move, { now }) {
  if (typeof move === "number") return `Column ${move + 1} is full, and its top is not ${now}.`;
  return move === "discard" ? "No Discard is left." : `Nothing can slide ${move}.`;
}

/**
 * A column's tiles, top first.
 * @param {Position} position
 * @param {number} column
 */
export function columnInWords({ board }, column) {
  const stack = board.map((row) => row[column]).filter(Boolean);
  return `Column ${column + 1}: ${stack.join(" on ") || "empty"}`;
}

/** @param {Position} position */
const handInWords = ({ now, next }) => `Now ${now}, next ${next}.`;

/** @param {Game} game */
export function boardInWords({ position, score, undosLeft }) {
  const { game, board, discardsLeft } = position;
  if (game === "2048") {
    const rows = board.map(
      (row, i) => `Row ${i + 1}: ${row.map((tile) => tile || "empty").join(", ")}.`,
    );
    return `${rows.join(" ")} Score ${score}.`;
  }
  const columns = board[0].map((_, column) => `${columnInWords(position, column)}.`);
  const left = `${counted(discardsLeft, "Discard")} and ${counted(undosLeft, "Undo")} left.`;
  return `${columns.join(" ")} ${handInWords(position)} ${left} Score ${score}.`;
}

/**
 * @param {Turn} turn
 * @param {Position} after
 */
export function turnInWords({ move, merges, newTile: { cell, value } }, after) {
  const made = merges.length ? ` Made ${merges.map((merge) => merge.value).join(", ")}.` : "";
  if (cell)
    return `Slid ${move}.${made} New ${value} in row ${cell[0] + 1}, column ${cell[1] + 1}.`;
  const done = typeof move === "number" ? `Dropped in column ${move + 1}` : "Discarded";
  return `${done}.${made} ${handInWords(after)}`;
}

/** @param {Game} game */
export function resultInWords({ score, moveCount, maxTile }) {
  return `${counted(score, "point")} in ${counted(moveCount, "move")}. Largest tile: ${maxTile}.`;
}
