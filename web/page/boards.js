/** The six boards that the page offers. */

/** @import { Engine, Position } from "../engine/dropmerge.js" */

/** @typedef {Pick<Position, "game" | "columns" | "rows">} Board */

/** @type {Board[]} */
export const BOARDS = [
  { game: "2048", columns: 3, rows: 3 },
  { game: "2048", columns: 4, rows: 4 },
  { game: "2048", columns: 5, rows: 5 },
  { game: "drop", columns: 3, rows: 5 },
  { game: "drop", columns: 4, rows: 6 },
  { game: "drop", columns: 5, rows: 7 },
];

export const TITLES = { 2048: "2048", drop: "Drop Merge" };

/** @param {string} game */
export const boardsOf = (game) => BOARDS.filter((board) => board.game === game);

/** @param {string} game */
export const classicBoard = (game) => boardsOf(game)[1];

/** As in the names of evaluator files: "drop-4x6". @param {Board} board */
export const nameOf = ({ game, columns, rows }) => `${game}-${columns}x${rows}`;

/** @param {Board} board */
export const sizeOf = ({ columns, rows }) => `${columns}×${rows}`;

/**
 * Left to choose, it takes a number of six digits at most, which is easy to tell to a friend.
 * @param {Engine} engine
 * @param {Board} board
 * @param {number} [seed]
 */
export function newGame(engine, { game, columns, rows }, seed = Math.floor(Math.random() * 1e6)) {
  return game === "2048"
    ? engine.game2048({ size: rows, seed })
    : engine.dropMerge({ columns, rows, seed });
}
