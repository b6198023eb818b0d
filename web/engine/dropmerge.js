/**
 * 2048 and Drop Merge, with a hint, for browsers, workers and Node. docs/embedding.md has more.
 *
 *     const engine = await loadEngine();
 *     const game = engine.game2048({ size: 4, seed: 482137 });
 *     game.play(game.hint().move);
 *
 * A wrong type is a TypeError, a wrong value a RangeError. Either leaves a game as it was.
 */
import { Core, KINDS } from "./core.js";
import { Game } from "./game.js";
import { dateOf, gameNumber, integer, quote, today } from "./inputs.js";
import { openingOf, parseSave, replay } from "./save.js";

/** @import { Origin } from "./save.js" */

/** @typedef {import("./types.js").Cell} Cell */
/** @typedef {import("./types.js").Direction} Direction */
/** @typedef {import("./types.js").Evaluator} Evaluator */
/** @typedef {import("./types.js").Hint} Hint */
/** @typedef {import("./types.js").HintOptions} HintOptions */
/** @typedef {import("./types.js").Move} Move */
/** @typedef {import("./types.js").Position} Position */
/** @typedef {import("./types.js").Tile} Tile */
/** @typedef {import("./types.js").Turn} Turn */

export { Game };

/**
 * @param {BufferSource} [wasm] The bytes of dropmerge.wasm. By default it is read from beside this
 *   file.
 */
export async function loadEngine(wasm) {
  const host = { milliseconds: () => performance.now() };
  const { instance } = await WebAssembly.instantiate(wasm ?? (await readWasm()), { host });
  return new Engine(new Core(instance));
}

/** @returns {Promise<BufferSource>} */
async function readWasm() {
  const url = new URL("dropmerge.wasm", import.meta.url);
  if (url.protocol === "file:") {
    // Node's fetch reads no files. Bundlers for the browser leave a name in a variable alone.
    const files = "node:fs/promises";
    return (await import(files)).readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be fetched: status ${response.status}`);
  return response.arrayBuffer();
}

/** Made by `loadEngine`. Its memory, evaluators included, is freed once nothing refers to it. */
export class Engine {
  #core;
  /** @type {WeakMap<Evaluator, number>} */
  #addresses = new WeakMap();

  /** @param {Core} core */
  constructor(core) {
    this.#core = core;
  }

  /** @param {{size?: number, seed?: number}} [options] Without a seed it picks a game number. */
  game2048(options = {}) {
    const { size = 4, seed } = named(options);
    integer("size", size, 3, 5);
    return this.#game(this.#begin({ game: "2048", columns: size, rows: size }, seed));
  }

  /** @param {{columns?: number, rows?: number, seed?: number}} [options] */
  dropMerge(options = {}) {
    const { columns = 4, rows = 6, seed } = named(options);
    return this.#game(this.#begin({ game: "drop", columns, rows }, seed));
  }

  /**
   * The game of Drop Merge that everyone plays on a day, by default today by the local calendar.
   * @param {{columns?: number, rows?: number, day?: string}} [options] A day is "2026-01-31".
   */
  daily(options = {}) {
    const { columns = 4, rows = 6, day = today() } = named(options);
    const seed = this.#dailySeed(columns, rows, day);
    return this.#game(this.#begin({ game: "drop", columns, rows }, seed), { day });
  }

  /**
   * A game that starts from a position. Later tiles are those of game `seed`.
   * @param {Position} position
   * @param {{seed?: number, score?: number}} [options]
   */
  fromPosition(position, options = {}) {
    const { seed, score = 0 } = named(options);
    const bytes = this.#beginAt({ position, score }, seed);
    return this.#game(bytes, { start: { position: this.#core.view(bytes).position, score } });
  }

  /**
   * The game in a save, from `dumps` here or in Python.
   * @param {string} text
   */
  loads(text) {
    if (typeof text !== "string") throw new TypeError(`a save is text, not ${quote(text)}`);
    const fields = parseSave(text);
    try {
      const { board, seed, origin } = openingOf(fields);
      if (origin.day != null && seed !== this.#dailySeed(board.columns, board.rows, origin.day)) {
        throw new RangeError(`its seed is not that of the daily game of ${origin.day}`);
      }
      const bytes = origin.start ? this.#beginAt(origin.start, seed) : this.#begin(board, seed);
      const game = this.#game(bytes, origin);
      replay(game, fields);
      const undos = integer("undos_left", fields.undos_left, 0, game.undosLeft);
      this.#core.call("dm_web_limit_undos", bytes, undos);
      return game;
    } catch (cause) {
      const { message } = /** @type {Error} */ (cause);
      throw new RangeError(`the save is damaged: ${message}`, { cause });
    }
  }

  /**
   * A trained evaluator, for this engine's hints on the board that it was trained for.
   * @param {ArrayBuffer | Uint8Array} file The bytes of a .dmev file.
   * @returns {Evaluator}
   */
  loadEvaluator(file) {
    const bytes = file instanceof ArrayBuffer ? new Uint8Array(file) : file;
    if (!(bytes instanceof Uint8Array)) {
      throw new TypeError(`an evaluator comes from a file's bytes, not ${quote(file)}`);
    }
    const { at, size } = this.#core.loadEvaluator(bytes);
    const evaluator = Object.freeze({ byteLength: size });
    this.#addresses.set(evaluator, at);
    return evaluator;
  }

  /**
   * The best move in a position, or null if the game is over.
   * @param {Position} position
   * @param {HintOptions} [options]
   * @returns {Hint | null}
   */
  hint(position, options = {}) {
    const { depth, nodes, time, evaluator } = named(options);
    const address = evaluator === undefined ? 0 : this.#addresses.get(evaluator);
    if (address === undefined) {
      throw new TypeError("evaluator must come from this engine's loadEvaluator");
    }
    if (time !== undefined && !(Number.isFinite(time) && time > 0)) {
      throw new RangeError(`time must be a number of seconds above 0, not ${quote(time)}`);
    }
    const core = this.#core;
    const status = core.c.dm_web_hint(
      core.search,
      core.writePosition(position),
      address,
      depth === undefined ? 0 : integer("depth", depth, 1, 2 ** 31 - 1),
      nodes === undefined ? 0 : integer("nodes", nodes, 1, Number.MAX_SAFE_INTEGER),
      time ?? 0,
      core.output,
    );
    return core.check(status) ? core.readHint(position.game) : null;
  }

  /**
   * @param {Uint8Array} bytes
   * @param {Origin} origin
   */
  #game(bytes, origin = {}) {
    return new Game(this, this.#core, bytes, origin);
  }

  /**
   * @param {Pick<Position, "game" | "columns" | "rows">} board
   * @param {number} [seed]
   */
  #begin({ game, columns, rows }, seed) {
    return this.#core.start(
      "dm_game_start",
      KINDS[game],
      ...sides(columns, rows),
      gameNumber(seed),
    );
  }

  /**
   * @param {{position: Position, score: number}} start
   * @param {number} [seed]
   */
  #beginAt({ position, score }, seed) {
    const points = BigInt(integer("score", score, 0, Number.MAX_SAFE_INTEGER));
    const at = this.#core.writePosition(position);
    return this.#core.start("dm_game_start_at", at, points, gameNumber(seed));
  }

  /**
   * @param {number} columns
   * @param {number} rows
   * @param {string} day
   */
  #dailySeed(columns, rows, day) {
    const core = this.#core;
    if (core.c.dm_daily_seed(...sides(columns, rows), ...dateOf(day), core.output)) {
      throw new RangeError(`the calendar has no day ${quote(day)}`);
    }
    return core.result().getUint32(0, true);
  }
}

/**
 * @param {number} columns
 * @param {number} rows
 */
function sides(columns, rows) {
  return [integer("columns", columns, 2, 8), integer("rows", rows, 2, 8)];
}

/**
 * Or `game2048(5)` would quietly give the default size.
 * @template Options
 * @param {Options} options
 */
function named(options) {
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`options go in an object, by name, not as ${quote(options)}`);
  }
  return options;
}
