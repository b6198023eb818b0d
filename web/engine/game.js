/** A game of either kind. The rules are in the core; this holds a game of it and asks. */
import { codeOf } from "./core.js";
import { writeSave } from "./save.js";

/** @import { Core } from "./core.js" */
/** @import { Engine } from "./dropmerge.js" */
/** @import { Origin, Played } from "./save.js" */
/** @import { HintOptions, Move, Tile, Turn } from "./types.js" */

/** Made by an engine's `game2048`, `dropMerge`, `daily`, `fromPosition` and `loads`. */
export class Game {
  #engine;
  #core;
  #bytes;
  #origin;
  #board;
  /** @type {Played[]} */
  #log = [];

  /**
   * @param {Engine} engine
   * @param {Core} core
   * @param {Uint8Array} bytes
   * @param {Origin} origin
   */
  constructor(engine, core, bytes, origin) {
    this.#engine = engine;
    this.#core = core;
    this.#bytes = bytes;
    this.#origin = origin;
    const { game, columns } = this.position;
    this.#board = { game, columns };
  }

  get #view() {
    return this.#core.view(this.#bytes);
  }

  /** What a player sees. Each read makes a new one. */
  get position() {
    return this.#view.position;
  }

  /** The game's number. */
  get seed() {
    return this.#view.seed;
  }

  /** The date of a daily game, such as "2026-01-31", or null. */
  get day() {
    return this.#origin.day ?? null;
  }

  get score() {
    return this.#view.score;
  }

  get moveCount() {
    return this.#view.moveCount;
  }

  /** The largest tile on the board. */
  get maxTile() {
    return this.#view.maxTile;
  }

  /** The tile that wins 2048, or null in Drop Merge. */
  get target() {
    return this.#view.target || null;
  }

  get isWon() {
    return this.maxTile >= (this.target ?? Infinity);
  }

  get isOver() {
    return this.legalMoves.length === 0;
  }

  get legalMoves() {
    return this.#view.legalMoves;
  }

  /** In 2048 the moves that can be taken back now; in Drop Merge the Undos not yet spent. */
  get undosLeft() {
    return this.#view.undosLeft;
  }

  /** The moves that stand, without undone ones. */
  get history() {
    return this.#log.map(({ move }) => move);
  }

  /**
   * What the last move did: enough to animate it without knowing a rule.
   * @returns {Turn | null}
   */
  get lastTurn() {
    const found = this.#core.call("dm_game_last_turn", this.#bytes, this.#core.output);
    return found ? this.#core.readTurn(this.#board.game) : null;
  }

  /**
   * False, with nothing changed, for a move that the position refuses.
   * @param {Move} move
   * @param {Tile} [tile] A new tile of your choice, for a game dealt elsewhere.
   */
  play(move, tile) {
    const code = codeOf(this.#board, move);
    const played = tile
      ? this.#core.call("dm_game_play_tile", this.#bytes, code, this.#core.writeTile(tile))
      : this.#core.call("dm_game_play", this.#bytes, code);
    if (played) this.#log.push({ move, tile: tile && this.lastTurn?.newTile });
    return played;
  }

  /** Takes back the last move. False if there is none, or no undo is left. */
  undo() {
    const undone = this.#core.call("dm_game_undo", this.#bytes);
    if (undone) this.#log.pop();
    return undone;
  }

  /** Goes back to the start of this same game, with all its Undos. */
  restart() {
    this.#core.call("dm_game_restart", this.#bytes);
    this.#log = [];
  }

  /**
   * The best move, from what a player can see. Null when the game is over.
   * @param {HintOptions} [options]
   */
  hint(options) {
    return this.#engine.hint(this.position, options);
  }

  /** The text of a save, which `loads` reads, here and in Python. */
  dumps() {
    return writeSave(this.#view, this.#origin, this.#log);
  }
}
