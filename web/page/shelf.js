/**
 * What the browser keeps for the player. These keys are read by every later release:
 *
 *     dropmerge:1:board                     the board last played, such as drop-4x6
 *     dropmerge:1:game:drop-4x6             its game, as the text of a save
 *     dropmerge:1:best:drop-4x6             its best score
 *     dropmerge:1:best:drop-4x6:2026-01-31  the best score in that day's daily
 */
import { BOARDS, nameOf } from "./boards.js";

/** @import { Engine, Game } from "../engine/dropmerge.js" */
/** @import { Board } from "./boards.js" */

const PREFIX = "dropmerge:1:";

/** @param {Board} board */
const gameKey = (board) => `${PREFIX}game:${nameOf(board)}`;

/** @param {Game} game */
const bestKey = ({ position, day }) => `${PREFIX}best:${nameOf(position)}${day ? `:${day}` : ""}`;

export class Shelf {
  #engine;
  #warn;
  /** What the browser would not take, so that it lasts at least this visit. */
  #unsaved = /** @type {Map<string, string | null>} */ (new Map());
  /** Keys whose damaged text could not be moved, and so is left where it is. */
  #frozen = /** @type {Set<string>} */ (new Set());
  #hasWarned = false;

  /**
   * @param {Engine} engine
   * @param {(text: string) => void} warn
   */
  constructor(engine, warn) {
    this.#engine = engine;
    this.#warn = warn;
  }

  lastBoard() {
    const name = this.#read(`${PREFIX}board`);
    return BOARDS.find((board) => nameOf(board) === name);
  }

  /** @param {Board} board */
  game(board) {
    return this.#parse(gameKey(board), "game", (text) => {
      const game = this.#engine.loads(text);
      if (nameOf(game.position) !== nameOf(board)) throw new RangeError("it is for another board");
      return game;
    });
  }

  /** The best score that a game competes with. @param {Game} game */
  best(game) {
    const best = this.#parse(bestKey(game), "best score", (text) => {
      if (!/^\d{1,16}$/.test(text)) throw new RangeError("it is not a number");
      return Number(text);
    });
    return best ?? 0;
  }

  /** The best score is read afresh each time, as another tab may have raised it. @param {Game} game */
  keep(game) {
    if (game.score > this.best(game)) this.#write(bestKey(game), String(game.score));
    this.#write(gameKey(game.position), game.dumps());
    this.#write(`${PREFIX}board`, nameOf(game.position));
  }

  /** Calls back when another tab plays. @param {(board: Board) => void} changed */
  watch(changed) {
    addEventListener("storage", ({ key }) => {
      const board = BOARDS.find((each) => gameKey(each) === key);
      if (board) changed(board);
    });
    // A page that Back brings out of the browser's cache has heard nothing meanwhile.
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted) BOARDS.forEach(changed);
    });
  }

  /**
   * Text that cannot be read is moved to a key of its own, never overwritten.
   * @template Value
   * @param {string} key
   * @param {string} what
   * @param {(text: string) => Value} parse
   */
  #parse(key, what, parse) {
    const text = this.#read(key);
    try {
      return text === null ? null : parse(text);
    } catch (error) {
      if (!this.#write(`${key}:set-aside:${Date.now()}`, text)) this.#frozen.add(key);
      this.#write(key, null);
      const { message } = /** @type {Error} */ (error);
      this.#warn(`The stored ${what} could not be read (${message}), so it was set aside.`);
      return null;
    }
  }

  /** @param {string} key */
  #read(key) {
    if (this.#unsaved.has(key)) return this.#unsaved.get(key) ?? null;
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {string | null} text Null removes the key.
   */
  #write(key, text) {
    this.#unsaved.set(key, text);
    if (this.#frozen.has(key)) return false;
    try {
      if (text === null) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
      return this.#unsaved.delete(key);
    } catch {
      if (!this.#hasWarned) {
        this.#warn("This browser cannot save your games. They last until you leave the page.");
      }
      this.#hasWarned = true;
      return false;
    }
  }
}
