/**
 * 2048 and Drop Merge, with a hint, for browsers, workers and Node. docs/embedding.md has more.
 *
 *     const engine = await loadEngine();
 *     const game = engine.game2048({ size: 4, seed: 482137 });
 *     game.play(game.hint().move);
 *
 * A wrong type is a TypeError, a wrong value a RangeError. Either leaves a game as it was.
 */
import { Core, codeOf, sides } from "./core.js";
import { Game } from "./game.js";
import { dateOf, gameNumber, integer, named, quote, rankOf, today } from "./inputs.js";
import { areStandard, completeRules, rulesFor } from "./rules.js";
import { openingOf, parseSave, replay } from "./save.js";

/** @import { Board } from "./rules.js" */
/** @import { Start } from "./save.js" */

/** @typedef {import("./types.js").Cell} Cell */
/** @typedef {import("./types.js").Direction} Direction */
/** @typedef {import("./types.js").Edit} Edit */
/** @typedef {import("./types.js").Evaluator} Evaluator */
/** @typedef {import("./types.js").Hint} Hint */
/** @typedef {import("./types.js").HintOptions} HintOptions */
/** @typedef {import("./types.js").Move} Move */
/** @typedef {import("./types.js").Position} Position */
/** @typedef {import("./types.js").Rules} Rules */
/** @typedef {import("./types.js").Tile} Tile */
/** @typedef {import("./types.js").Turn} Turn */

export { Game };

const TOP_LEVEL = 10;
const MAX_EXPLANATION = 192;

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

  /**
   * Without a seed it picks a game number. Rules name their own board, in place of a size.
   * @param {{size?: number, seed?: number, rules?: Partial<Rules>}} [options]
   */
  game2048(options = {}) {
    const { size = 4, seed, rules } = withOneBoard(options, ["size"]);
    integer("size", size, 2, 8);
    return this.#open({ game: "2048", columns: size, rows: size }, rules, seed).game;
  }

  /** @param {{columns?: number, rows?: number, seed?: number, rules?: Partial<Rules>}} [options] */
  dropMerge(options = {}) {
    const { columns = 4, rows = 6, seed, rules } = withOneBoard(options, ["columns", "rows"]);
    return this.#open({ game: "drop", columns, rows }, rules, seed).game;
  }

  /**
   * The game of Drop Merge that everyone plays on a day, by default today by the local calendar.
   * @param {{columns?: number, rows?: number, day?: string}} [options] A day is "2026-01-31".
   */
  daily(options = {}) {
    const { columns = 4, rows = 6, day = today() } = named(options);
    if ("rules" in options) throw new RangeError("a daily game always has the standard rules");
    const seed = this.#dailySeed(columns, rows, day);
    return this.#open({ game: "drop", columns, rows }, undefined, seed, day).game;
  }

  /**
   * A game that starts from a position. Later tiles are those of game `seed`.
   * @param {Position} position
   * @param {{seed?: number, score?: number, rules?: Partial<Rules>}} [options] The rules are the
   *   position's own by default.
   */
  fromPosition(position, options = {}) {
    const { seed, score = 0, rules } = named(options);
    return this.#openAt("dm_game_start_at_with_rules", { position, score }, rules, seed).game;
  }

  /**
   * The game in a save, from `dumps` here or in Python.
   * @param {string} text
   */
  loads(text) {
    if (typeof text !== "string") throw new TypeError(`a save is text, not ${quote(text)}`);
    const fields = parseSave(text);
    try {
      const { board, settings, seed, day, start } = openingOf(fields);
      if (day != null && seed !== this.#dailySeed(board.columns, board.rows, day)) {
        throw new RangeError(`its seed is not that of the daily game of ${day}`);
      }
      const { game, bytes } = start
        ? this.#openAt("dm_web_start_saved", start, settings, seed)
        : this.#open(board, settings, seed, day);
      if (day != null && !areStandard(this.#core, board.game, game.rules)) {
        throw new RangeError("a daily game always has the standard rules");
      }
      this.#core.call("dm_web_limit_undos", bytes, ...replay(game, fields));
      return game;
    } catch (cause) {
      const { message } = /** @type {Error} */ (cause);
      throw new RangeError(`the save is damaged: ${message}`, { cause });
    }
  }

  /**
   * A trained evaluator, for this engine's hints on the board and odds that it was trained for.
   * @param {ArrayBuffer | Uint8Array} file The bytes of a .dmev file.
   * @returns {Evaluator}
   */
  loadEvaluator(file) {
    const bytes = file instanceof ArrayBuffer ? new Uint8Array(file) : file;
    if (!(bytes instanceof Uint8Array)) {
      throw new TypeError(`an evaluator comes from a file's bytes, not ${quote(file)}`);
    }
    const { at, size } = this.#core.loadEvaluator(bytes);
    const knowsChances = Boolean(this.#core.c.dm_evaluator_knows_chances(at));
    const evaluator = Object.freeze({ byteLength: size, knowsChances });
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
    const { depth, nodes, time, evaluator, target, level } = named(options);
    const address = evaluator === undefined ? 0 : this.#addresses.get(evaluator);
    if (address === undefined) {
      throw new TypeError("evaluator must come from this engine's loadEvaluator");
    }
    if (time !== undefined && !(Number.isFinite(time) && time > 0)) {
      throw new RangeError(`time must be a number of seconds above 0, not ${quote(time)}`);
    }
    if (level !== undefined && (depth ?? nodes ?? time) !== undefined) {
      throw new RangeError("a level sets its own effort: leave out depth, nodes and time");
    }
    const core = this.#core;
    const rules = core.writeRules(position.game, rulesFor(core, position));
    const status = core.c.dm_web_hint(
      core.search,
      core.writePosition(position),
      rules,
      address,
      depth === undefined ? 0 : integer("depth", depth, 1, 2 ** 31 - 1),
      nodes === undefined ? 0 : integer("nodes", nodes, 1, Number.MAX_SAFE_INTEGER),
      time ?? 0,
      target === undefined ? 0 : rankOf(integer("target", target, 4, 2 ** 30), "target"),
      level === undefined ? 0 : integer("level", level, 1, TOP_LEVEL),
      core.output,
    );
    return core.check(status) ? core.readHint(position.game) : null;
  }

  /**
   * One plain sentence on what a legal move does, the same as Python's.
   * @param {Position} position
   * @param {Move} move
   */
  explain(position, move) {
    const core = this.#core;
    const rules = core.writeRules(position.game, rulesFor(core, position));
    const question = [rules, core.writePosition(position), codeOf(position, move)];
    if (!core.check(core.c.dm_explain(core.engine, ...question, core.output, MAX_EXPLANATION))) {
      throw new RangeError(`${quote(move)} cannot be played in this position`);
    }
    return core.text(core.output);
  }

  /**
   * A game at its opening, and its bytes.
   * @param {Board} board
   * @param {Partial<Rules>} [given]
   * @param {number} [seed]
   * @param {string} [day]
   */
  #open(board, given, seed, day) {
    const core = this.#core;
    const rules = completeRules(core, board, given);
    const at = core.writeRules(board.game, rules);
    const bytes = core.start("dm_game_start_with_rules", at, gameNumber(seed));
    return { game: new Game(this, core, bytes, { rules, day }), bytes };
  }

  /**
   * The same from a position.
   * @param {string} call
   * @param {Start} start
   * @param {Partial<Rules>} [given]
   * @param {number} [seed]
   */
  #openAt(call, { position, score }, given, seed) {
    const core = this.#core;
    const points = BigInt(integer("score", score, 0, Number.MAX_SAFE_INTEGER));
    const rules = rulesFor(core, position, given);
    const structs = [core.writeRules(position.game, rules), core.writePosition(position)];
    const bytes = core.start(call, ...structs, points, gameNumber(seed));
    const start = { position: core.view(bytes).position, score };
    return { game: new Game(this, core, bytes, { rules, start }), bytes };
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
 * @template {Record<string, unknown>} Options
 * @param {Options} options
 * @param {string[]} sizes
 */
function withOneBoard(options, sizes) {
  const size = sizes.find((name) => named(options)[name] !== undefined);
  if (size && options.rules !== undefined) {
    throw new RangeError(`give ${size} or rules, not both: rules name their own board`);
  }
  return options;
}
