/** A slot holds one game. Each board has one for its ordinary game, and one for each day's daily. */
import { BOARDS, nameOf } from "./boards.js";

/** @import { Game } from "../engine/dropmerge.js" */
/** @import { Board } from "./boards.js" */

/** @typedef {Board & {day?: string | null}} Slot */

/**
 * @param {Game} game
 * @returns {Slot}
 */
export function slotOf({ position: { game, columns, rows }, day }) {
  return { game, columns, rows, day };
}

/** "drop-4x6", or for a daily "drop-4x6:2026-01-31". @param {Slot} slot */
export const slotName = (slot) => (slot.day ? `${nameOf(slot)}:${slot.day}` : nameOf(slot));

/**
 * @param {string} name
 * @returns {Slot | undefined}
 */
export function slotNamed(name) {
  const [, boardName, day] = /^(.*?)(?::(\d{4}-\d\d-\d\d))?$/.exec(name) ?? [];
  const board = BOARDS.find((each) => nameOf(each) === boardName);
  return board && { ...board, day };
}

/** Whether a player would lose anything if another game took this one's slot. @param {Game} game */
export const isInProgress = (game) => game.moveCount > 0 && !game.isOver;
