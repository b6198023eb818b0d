/** A game of either kind. The rules are in the core; this holds a game of it and asks. */
import { codeOf } from "./core.js";
import { integer, named } from "./inputs.js";
import { areStandard } from "./rules.js";
import { writeSave } from "./save.js";
import { boardOf } from "./stacks.js";

/** @import { Core } from "./core.js" */
/** @import { Engine } from "./dropmerge.js" */
/** @import { Origin } from "./save.js" */
/** @import { Step } from "./steps.js" */
/** @import { Edit, HintOptions, Move, Position, Tile, Turn } from "./types.js" */

/** Made by an engine's `game2048`, `dropMerge`, `daily`, `fromPosition` and `loads`. */
export class Game {
  #engine;
  #core;
  #bytes;
  #origin;
  #board;
  #isStandard;
  /** @type {Step[]} */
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
    const { game, columns } = this.#view.position;
    this.#board = { game, columns };
    this.#isStandard = areStandard(core, game, origin.rules);
  }

  get #view() {
    return this.#core.view(this.#bytes);
  }

  /**
   * What a player sees. Each read makes a new one.
   * @returns {Position}
   */
  get position() {
    const { position } = this.#view;
    return this.#isStandard ? position : { ...position, rules: this.rules };
  }

  /** The board and the house rules, with every setting filled in. */
  get rules() {
    return this.#origin.rules;
  }

  /** Whether it began at its number's opening, and no edit or tile given by hand stands in it. */
  get isAsDealt() {
    return this.#ask("dm_game_is_as_dealt") !== 0;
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

  /** The tile that wins 2048, or null in Drop Merge, whose target is in `rules`. */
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

  /** The Undos not yet spent, or with no limit on them the steps that can be taken back now. */
  get undosLeft() {
    return this.#view.undosLeft;
  }

  /** The moves that stand, without undone ones or edits. */
  get history() {
    return this.#log.flatMap((step) => ("move" in step ? [step.move] : []));
  }

  /**
   * What the last move did: enough to animate it without knowing a rule. Null after an edit.
   * @returns {Turn | null}
   */
  get lastTurn() {
    const found = this.#core.call("dm_web_last_turn", this.#bytes, this.#core.output);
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

  /**
   * Replaces part of the position, as a hammer or a shuffle does. What is left out stays. It merges
   * and scores nothing, and uses no draw. False if it changes nothing.
   * @param {Edit} changes
   */
  edit(changes) {
    const before = this.#view.position;
    const parts = before.game === "2048" ? [] : ["stacks", "now", "next", "discards"];
    const {
      stacks,
      now = before.now,
      next = before.next,
    } = named(changes, "edits", ["board", ...parts]);
    if (stacks !== undefined && changes.board !== undefined) {
      throw new RangeError("give a board or stacks, not both");
    }
    const { board = stacks === undefined ? before.board : boardOf(stacks, before) } = changes;
    const { discards = before.discardsLeft } = changes;
    const discardsLeft = integer("discards", discards, 0, 99);
    const edited = { ...before, board, now, next, discardsLeft };
    const position = this.#core.writePosition(edited);
    checkLimits(edited);
    const changed = this.#core.call("dm_game_edit", this.#bytes, position);
    if (changed) this.#log.push({ edited: this.#view.position });
    return changed;
  }

  /** Takes back the last move or edit. False if there is none, or no undo is left. */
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

  /**
   * One plain sentence on what a legal move does.
   * @param {Move} move
   */
  explain(move) {
    return this.#engine.explain(this.position, move);
  }

  /** The text of a save, which `loads` reads, here and in Python. */
  dumps() {
    const standing = { ...this.#view, undoSteps: this.#ask("dm_web_undoable") };
    return writeSave(standing, this.#origin, this.#log, this.#isStandard);
  }

  /** Calls a function that writes one byte about the game. @param {string} name */
  #ask(name) {
    this.#core.call(name, this.#bytes, this.#core.output);
    return this.#core.result().getUint8(0);
  }
}

/** The core refuses the same, but has one status for every cause. @param {Position} position */
function checkLimits({ game, board, now, next }) {
  const total = board.flat().reduce((sum, tile) => sum + tile, now + next);
  if (total >= 2 ** 31) throw new RangeError(`the tiles must total less than 2^31, not ${total}`);
  if (game === "2048") return;
  if (!now || !next) throw new RangeError("now and next must be tiles, not 0");
  for (const [row, beneath] of board.slice(1).entries()) {
    const column = beneath.findIndex((tile, column) => !tile && board[row][column]);
    if (column >= 0) throw new RangeError(`board[${row}][${column}] is a tile above a gap`);
  }
}
