/**
 * The one door to WebAssembly: lends the C library its memory, and reads its structs.
 *
 * A game is a JavaScript array of bytes, copied in for each call, so that the garbage collector
 * frees it like any other value. wasm.c asserts the offsets that are used here.
 */
import { integer, quote, rankOf, tileOf } from "./inputs.js";

/** @import { Cell, Hint, Move, Position, Rules, Tile, Turn } from "./types.js" */

const KINDS = { 2048: 1, drop: 2 };

const OK = 0;
const REFUSED = 1;
const DISCARD = 8;
const PAGE_SIZE = 65536;
const CACHE_LINE = 64;
const STRUCT_SIZE = 512;
const RULES_SIZE = 12;
const UNLIMITED_UNDOS = 255;

/** @type {readonly Move[]} */
const DIRECTIONS = ["up", "right", "down", "left"];
/** @type {readonly Move[]} */
const DROPS = [0, 1, 2, 3, 4, 5, 6, 7, "discard"];

/** @param {Position["game"]} game */
const movesOf = (game) => (game === "2048" ? DIRECTIONS : DROPS);

/**
 * @param {Pick<Position, "game" | "columns">} board
 * @param {unknown} move
 */
export function codeOf({ game, columns }, move) {
  const code = movesOf(game).indexOf(/** @type {Move} */ (move));
  if (code >= 0 && (game === "2048" || code < columns || code === DISCARD)) return code;
  const allowed =
    game === "2048" ? '"up", "right", "down" or "left"' : `0 to ${columns - 1}, or "discard"`;
  throw new RangeError(`a move must be ${allowed}, not ${quote(move)}`);
}

/**
 * @param {number} columns
 * @param {number} rows
 */
export function sides(columns, rows) {
  return [integer("columns", columns, 2, 8), integer("rows", rows, 2, 8)];
}

export class Core {
  /** @param {WebAssembly.Instance} instance */
  constructor({ exports }) {
    this.c = /** @type {Record<string, (...args: (number | bigint)[]) => number>} */ (exports);
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.top = this.memory.buffer.byteLength;
    this.gameSize = this.c.dm_game_size();
    this.game = this.lend(this.gameSize);
    this.input = this.lend(STRUCT_SIZE);
    this.output = this.lend(STRUCT_SIZE);
    this.rules = this.lend(RULES_SIZE);
    this.engine = this.lend(this.c.dm_engine_size());
    this.search = this.lend(this.c.dm_search_size());
    this.check(this.c.dm_engine_init(this.engine, this.c.dm_engine_size(), 0));
    this.check(this.c.dm_search_init(this.search, this.c.dm_search_size(), this.engine));
  }

  /** All of the memory, grown to at least this length. @param {number} length */
  reach(length) {
    const missing = length - this.memory.buffer.byteLength;
    if (missing > 0) this.memory.grow(Math.ceil(missing / PAGE_SIZE));
    return this.bytes(0);
  }

  /** @param {number} size */
  lend(size) {
    const start = this.top;
    this.reach(start + size);
    this.top += Math.ceil(size / CACHE_LINE) * CACHE_LINE;
    return start;
  }

  /** Growing the memory detaches earlier views, so none is kept. @param {number} at */
  bytes(at) {
    return new Uint8Array(this.memory.buffer, at);
  }

  /** @param {number} at */
  text(at) {
    const bytes = this.bytes(at);
    return String.fromCharCode(...bytes.subarray(0, bytes.indexOf(0)));
  }

  /** True if a call was done, false if it was refused. @param {number} status */
  check(status) {
    if (status > REFUSED) throw new RangeError(this.text(this.c.dm_status_text(status)));
    return status === OK;
  }

  /**
   * Calls a function whose first argument is a game.
   * @param {string} name
   * @param {Uint8Array} game
   * @param {...(number | bigint)} rest
   */
  call(name, game, ...rest) {
    this.bytes(this.game).set(game);
    const done = this.check(this.c[name](this.game, ...rest));
    game.set(this.bytes(this.game).subarray(0, this.gameSize));
    return done;
  }

  /**
   * @param {string} name A function that starts a game.
   * @param {...(number | bigint)} rest
   */
  start(name, ...rest) {
    const game = new Uint8Array(this.gameSize);
    this.call(name, game, this.gameSize, this.engine, ...rest);
    return game;
  }

  /**
   * Decodes an evaluator into memory that it keeps. The file lies beyond that, and is not kept.
   * @param {Uint8Array} file
   */
  loadEvaluator(file) {
    const at = this.top;
    this.reach(at + file.length).set(file, at);
    this.check(this.c.dm_evaluator_size(at, file.length, this.output));
    const size = this.result().getUint32(0, true);
    this.reach(at + size + file.length).set(file, at + size);
    this.check(this.c.dm_evaluator_init(at, size, at + size, file.length));
    return { at: this.lend(size), size };
  }

  result() {
    return new DataView(this.memory.buffer, this.output);
  }

  /**
   * @param {Pick<Position, "game" | "columns" | "rows">} board
   * @returns {Rules}
   */
  standardRules({ game, columns, rows }) {
    this.check(this.c.dm_rules_init(this.output, RULES_SIZE, KINDS[game], ...sides(columns, rows)));
    const [fours, undos, discards, targetRank] = this.bytes(this.output + 7);
    return {
      columns,
      rows,
      undos: undos === UNLIMITED_UNDOS ? null : undos,
      target: tileOf(targetRank),
      ...(game === "2048" ? { fours } : { discards }),
    };
  }

  /**
   * @param {Position["game"]} game
   * @param {Rules} rules From `completeRules`.
   */
  writeRules(game, { columns, rows, fours = 0, undos, discards = 0, target }) {
    const settings = [fours, undos ?? UNLIMITED_UNDOS, discards, rankOf(target)];
    this.bytes(this.rules).set([RULES_SIZE, 0, 0, 0, KINDS[game], columns, rows, ...settings, 0]);
    return this.rules;
  }

  /** @param {Position} position Its game and size have been checked. */
  writePosition({ game, columns, rows, board, now = 0, next = 0, discardsLeft = 0 }) {
    if (board?.length !== rows || Array.from(board).some((row) => row?.length !== columns)) {
      throw new RangeError(`board must be ${rows} rows of ${columns} tiles`);
    }
    const hand = [rankOf(now), rankOf(next), integer("discardsLeft", discardsLeft, 0, 255)];
    const fields = [KINDS[game], ...sides(columns, rows), ...hand];
    for (const row of board) for (const tile of row) fields.push(rankOf(tile));
    this.bytes(this.input).set(fields);
    return this.input;
  }

  /** @param {Tile} tile */
  writeTile({ cell, value }) {
    const place = cell
      ? [integer("row", cell[0], 0, 7), integer("column", cell[1], 0, 7)]
      : [-1, -1];
    this.bytes(this.input).set([...place, rankOf(value)]);
    return this.input;
  }

  /** @param {Uint8Array} bytes */
  view(bytes) {
    this.call("dm_game_view", bytes, this.output);
    const view = this.result();
    const [maxRank, targetRank, kind, columns, rows, now, next, discardsLeft] = this.bytes(
      this.output + 24,
    );
    const game = kind === KINDS[2048] ? "2048" : "drop";
    /** @type {number[][]} */
    const board = [];
    for (let cell = 0; cell < rows * columns; cell++) {
      if (cell % columns === 0) board.push([]);
      board[board.length - 1].push(tileOf(view.getUint8(32 + cell)));
    }
    /** @type {Position} */
    const position = {
      game,
      columns,
      rows,
      board,
      now: tileOf(now),
      next: tileOf(next),
      discardsLeft,
    };
    const legal = view.getUint32(20, true);
    return {
      score: Number(view.getBigUint64(0, true)),
      seed: view.getUint32(8, true),
      moveCount: view.getUint32(12, true),
      undosLeft: view.getUint32(16, true),
      legalMoves: movesOf(game).filter((_, code) => (legal >> code) & 1),
      maxTile: tileOf(maxRank),
      target: tileOf(targetRank),
      position,
    };
  }

  /**
   * @param {Position["game"]} game
   * @returns {Turn}
   */
  readTurn(game) {
    const turn = this.result();
    /** @type {(at: number) => Cell} */
    const cell = (at) => [turn.getInt8(at), turn.getInt8(at + 1)];
    /** @param {number} at */
    const tile = (at) => ({ cell: cell(at), value: tileOf(turn.getUint8(at + 2)) });
    /** @param {number} at */
    const slide = (at) => ({ source: cell(at), target: cell(at + 2), value: tile(at + 2).value });
    return {
      move: movesOf(game)[turn.getInt32(32, true)],
      points: Number(turn.getBigUint64(24, true)),
      slides: Array.from({ length: turn.getInt32(36, true) }, (_, i) => slide(48 + 5 * i)),
      merges: Array.from({ length: turn.getInt32(40, true) }, (_, i) => tile(328 + 3 * i)),
      newTile: game === "2048" ? tile(44) : { ...tile(44), cell: null },
      earnedDiscard: turn.getUint8(47) !== 0,
    };
  }

  /**
   * @param {Position["game"]} game
   * @returns {Hint}
   */
  readHint(game) {
    const hint = this.result();
    const legal = hint.getUint32(16, true);
    /** @param {number} at */
    const byMove = (at) => {
      const figures = new Map();
      for (const [code, move] of movesOf(game).entries()) {
        if ((legal >> code) & 1) figures.set(move, hint.getFloat32(at + 4 * code, true));
      }
      return figures;
    };
    return {
      move: movesOf(game)[hint.getInt32(8, true)],
      values: byMove(20),
      unit: this.text(hint.getUint32(92, true)),
      risk: byMove(56),
      depth: hint.getInt32(12, true),
      nodes: Number(hint.getBigUint64(0, true)),
    };
  }
}
