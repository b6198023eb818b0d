/**
 * The games and best scores that the browser keeps. These keys are read by every later release.
 * SLOT is such as drop-4x6, or drop-4x6:2026-01-31 for a daily.
 *
 *     dropmerge:1:board         the slot last played
 *     dropmerge:1:game:SLOT     its game, as the text of a save
 *     dropmerge:1:best:SLOT     its best score, that game included
 *     dropmerge:1:to-beat:SLOT  its best score when that game began
 */
import { boardsOf, nameOf } from "./boards.js";
import { isInProgress, slotName, slotNamed, slotOf } from "./slots.js";
import { Store } from "./store.js";

/** @import { Engine, Game } from "../engine/dropmerge.js" */
/** @import { Board } from "./boards.js" */
/** @import { Slot } from "./slots.js" */

const PREFIX = "dropmerge:1:";
const LAST_SLOT = `${PREFIX}board`;

/**
 * @param {"game" | "best" | "to-beat"} kind
 * @param {Slot} slot
 */
const keyOf = (kind, slot) => `${PREFIX}${kind}:${slotName(slot)}`;

export class Shelf {
  #engine;
  #store;

  /**
   * @param {Engine} engine
   * @param {(text: string) => void} warn
   */
  constructor(engine, warn) {
    this.#engine = engine;
    this.#store = new Store(warn);
    this.#migrateDailies();
  }

  lastSlot() {
    return slotNamed(this.#store.read(LAST_SLOT) ?? "");
  }

  /** @param {Slot} slot */
  game(slot) {
    return this.#store.parse(keyOf("game", slot), "game", (text) => {
      const game = this.#engine.loads(text);
      const found = slotName(slotOf(game));
      if (found !== slotName(slot)) throw new RangeError(`it belongs to ${found}`);
      return game;
    });
  }

  /** The dailies kept on a board, latest first. Each is read only when it is reached. @param {Board} board */
  *dailies(board) {
    const prefix = `${PREFIX}game:`;
    for (const key of this.#store.keys().sort().reverse()) {
      const slot = key.startsWith(prefix) ? slotNamed(key.slice(prefix.length)) : undefined;
      const game = slot?.day && nameOf(slot) === nameOf(board) && this.game(slot);
      if (game) yield game;
    }
  }

  /** The best score in a game's slot. It is read afresh, as another tab may have raised it. @param {Game} game */
  best(game) {
    return this.#score("best", game) ?? 0;
  }

  /** The best score of the games that had the slot before this one. @param {Game} game */
  toBeat(game) {
    return this.#score("to-beat", game) ?? this.best(game);
  }

  /** @param {Game} game */
  keep(game) {
    const slot = slotOf(game);
    const best = this.best(game);
    this.#store.write(keyOf("to-beat", slot), String(game.moveCount ? this.toBeat(game) : best));
    if (game.score > best) this.#store.write(keyOf("best", slot), String(game.score));
    this.#store.write(keyOf("game", slot), game.dumps());
    this.#store.write(LAST_SLOT, slotName(slot));
  }

  /**
   * Keeps a game after an undo, which takes back the part of the best score that the move earned.
   * @param {Game} game
   * @param {number} undoneScore
   */
  keepUndone(game, undoneScore) {
    if (this.best(game) === undoneScore) {
      const best = Math.max(this.toBeat(game), game.score);
      this.#store.write(keyOf("best", slotOf(game)), String(best));
    }
    this.keep(game);
  }

  /**
   * Clears a board's finished and untouched dailies, so that years of them never fill the storage.
   * Their best scores stay.
   * @param {Board} board
   * @param {string} today
   */
  clearPastDailies(board, today) {
    for (const game of this.dailies(board)) {
      if (isInProgress(game) || String(game.day) >= today) continue;
      this.#store.write(keyOf("game", slotOf(game)), null);
      this.#store.write(keyOf("to-beat", slotOf(game)), null);
    }
  }

  /**
   * Calls back when another tab may have played in a slot.
   * @param {() => Slot} watched
   * @param {(game: Game) => void} changed
   */
  watch(watched, changed) {
    const reread = () => {
      this.#migrateDailies(); // The other tab may be one that the first release opened.
      const game = this.game(watched());
      if (game) changed(game);
    };
    addEventListener("storage", ({ key }) => key === keyOf("game", watched()) && reread());
    // A page that Back brings out of the browser's cache has heard nothing meanwhile.
    addEventListener("pageshow", ({ persisted }) => persisted && reread());
  }

  /**
   * @param {"best" | "to-beat"} kind
   * @param {Game} game
   */
  #score(kind, game) {
    return this.#store.parse(keyOf(kind, slotOf(game)), "best score", (text) => {
      if (!/^\d{1,16}$/.test(text)) throw new RangeError("it is not a number");
      return Number(text);
    });
  }

  /** The first release kept a daily in the slot of the board's ordinary game. */
  #migrateDailies() {
    const store = this.#store;
    for (const board of boardsOf("drop")) {
      const source = keyOf("game", board);
      const day = /"day": "(\d{4}-\d\d-\d\d)"/.exec(store.read(source) ?? "")?.[1];
      if (!day) continue;
      const slot = { ...board, day };
      if (store.read(keyOf("game", slot)) === null) store.move(source, keyOf("game", slot));
      else store.setAside(source);
      if (store.read(LAST_SLOT) === nameOf(board)) store.write(LAST_SLOT, slotName(slot));
    }
  }
}
