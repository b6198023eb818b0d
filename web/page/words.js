/** A game in words, for messages and screen readers. Columns and rows count from 1 here. */
import { nameOf } from "./boards.js";
import { isInProgress } from "./slots.js";

/** @import { Game, Move, Position, Turn } from "../engine/dropmerge.js" */
/** @import { Advice } from "./advice.js" */
/** @import { Answer } from "./hint-worker.js" */
/** @import { Progress } from "./hinter.js" */

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

const ORDINALS = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"];

/** @param {Move} move */
const moveInWords = (move) => (typeof move === "number" ? `the ${ORDINALS[move]} column` : move);

/** @param {string} text */
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** Joins those that apply. @param {...(string | false | null)} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

/** @param {Game} game */
export function standing({ score, moveCount }) {
  return `${counted(score, "point")} in ${counted(moveCount, "move")}`;
}

// ---- Opening a game ----

/** @param {Game} game */
function firstStep({ target }) {
  return target
    ? `Swipe or use the arrow keys. Merge equal tiles to make ${target}.`
    : "Pick a column. A tile that lands on its equal merges with it.";
}

/**
 * Between the games of one board, it says how to get back to the one that was left.
 * @param {Game} game
 * @param {Game} left
 * @param {string} today
 */
export function greeting(game, left, today) {
  const isSameBoard = nameOf(game.position) === nameOf(left.position);
  if (isSameBoard && left.day !== game.day && isInProgress(left)) {
    if (left.day === today) return "Today's daily waits: press Daily to go back.";
    if (left.day) return `Your daily of ${left.day} waits: press Earlier to finish it.`;
    if (game.day === today) return "Your ordinary game waits: press Daily again to go back.";
  }
  if (left.day === today && left.isOver && !game.day && isSameBoard) {
    return "Today's daily is finished, so this is your ordinary game.";
  }
  return game.moveCount ? "" : firstStep(game);
}

/**
 * What a new game would end.
 * @param {Game} game
 * @param {{isInView: boolean, hasChanged: boolean}} circumstances
 */
export function stake(game, { isInView, hasChanged }) {
  return sentences(
    hasChanged && "Another tab has played meanwhile.",
    `This ends your ${isInView ? "" : "ordinary "}game of ${standing(game)}.`,
    !isInView && "The daily is kept.",
  );
}

// ---- Playing ----

/** @param {Game} game */
export const mustDiscard = ({ legalMoves }) => String(legalMoves) === "discard";

/** @param {Game} game */
export function forcedDiscard(game) {
  return mustDiscard(game) && `No column takes this ${game.position.now}. Discard it to play on.`;
}

/**
 * @param {Move} move
 * @param {Game} game
 */
export function refusal(move, game) {
  if (typeof move === "number") {
    const full = `${capitalised(moveInWords(move))} is full, and its top is not ${game.position.now}.`;
    return forcedDiscard(game) || full;
  }
  return move === "discard" ? "No Discard is left." : `Nothing can slide ${move}.`;
}

/**
 * @param {Turn} turn
 * @param {Game} game
 * @param {boolean} hasWon
 */
export function achievement({ earnedDiscard }, { maxTile, target, isOver }, hasWon) {
  return sentences(
    earnedDiscard && `${maxTile}! You earned a Discard.`,
    hasWon && `You made ${target} and won!`,
    hasWon && !isOver && "Play on for a higher score.",
  );
}

/**
 * @param {Game} game
 * @param {string} file
 */
export function downloaded({ moveCount }, file) {
  return moveCount
    ? `To review it: dropmerge review ${file}`
    : `Saved as ${file}, before its first move.`;
}

// ---- The hint ----

/** @param {Move} move */
function instruction(move) {
  if (typeof move === "number") return `drop in ${moveInWords(move)}`;
  return move === "discard" ? "discard this tile" : `slide ${move}`;
}

/** Only what is certain shows as 0% or 100%. @param {number} chance */
function percent(chance) {
  if (chance > 0 && chance < 0.01) return "<1%";
  return chance > 0.99 && chance < 1 ? ">99%" : `${Math.round(100 * chance)}%`;
}

/** @param {Advice} advice */
function alikeInWords({ alike, choices }) {
  if (!alike.length) return null;
  if (alike.length > 1 && alike.length === choices - 1) return "Any move is as good.";
  const names = new Intl.ListFormat("en-GB").format(alike.map(moveInWords));
  return `${capitalised(names)} ${alike.length === 1 ? "is" : "are"} as good.`;
}

/** @param {Answer | null} answer */
export function hintInWords(answer) {
  if (!answer?.hint) return "The hint could not start. Check the connection, and try again.";
  const { move, reason, aim } = answer.hint;
  return sentences(
    `Hint: ${instruction(move)}.`,
    reason,
    aim && `Chance of ${aim.target}: ${percent(aim.chance)}.`,
    alikeInWords(answer.hint),
    !answer.trained && "A download failed, so the compact evaluator chose. Ask again to retry.",
  );
}

/** Why the hint is late. @param {Progress} progress */
export function delay({ stage, megabytes }) {
  if (stage === "thinking") return "Working out the hint…";
  if (stage === "stalled") return "The hint's files are not arriving. Press Hint to try again.";
  return `Fetching the hint's files…${megabytes ? ` ${megabytes} MB` : ""}`;
}

// ---- The board, for a screen reader ----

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
  const done = typeof move === "number" ? `Dropped in ${moveInWords(move)}` : "Discarded";
  return `${done}.${made} ${handInWords(after)}`;
}

// ---- The end ----

/**
 * Each daily starts with no best score, so its first result is no record.
 * @param {Game} game
 * @param {number} toBeat
 */
export function endTitle({ score, day, isWon }, toBeat) {
  const outcome = isWon ? "You won" : "Game over";
  if (score <= toBeat || (day && !toBeat)) return outcome;
  return day ? `${outcome}: your best at this daily!` : `${outcome}: your best!`;
}

/** @param {Game} game */
export const resultInWords = (game) => `${standing(game)}. Largest tile: ${game.maxTile}.`;

/**
 * @param {Game} game
 * @param {boolean} canUndo
 */
export function lastWord({ position, undosLeft, day }, canUndo) {
  const undos = position.game === "drop" ? counted(undosLeft, "Undo") : "Undo";
  return sentences(
    "No move is left.",
    canUndo && `You still have ${undos}.`,
    day && "Each midnight brings a new daily.",
  );
}
