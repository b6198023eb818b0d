/** The text of a save, as docs/saves.md defines it. */
import { integer, quote } from "./inputs.js";

/** @import { Core } from "./core.js" */
/** @import { Game } from "./game.js" */
/** @import { Move, Position, Tile } from "./types.js" */

/** @typedef {{day?: string, start?: {position: Position, score: number}}} Origin */
/** @typedef {{move: Move, tile?: Tile}} Played The tile is there if it was given by hand. */
/** @typedef {Record<string, any>} Fields */

const FORMAT = "dropmerge";
const VERSION = 1;

/** @type {Record<string, Move>} */
const NAMED_MOVES = { U: "up", R: "right", D: "down", L: "left", X: "discard" };
const LETTERS = new Map(Object.entries(NAMED_MOVES).map(([letter, move]) => [move, letter]));
const TURN = /(.)(?:\((?:(\d),(\d),)?(\d+)\))?/gs;

/** @param {Position} position */
function shown({ game, board, now, next, discardsLeft }) {
  if (game === "2048") return { board };
  const stack = (/** @type {number} */ column) => board.map((row) => row[column]).filter(Boolean);
  const stacks = board[0].map((_, column) => stack(column).reverse());
  return { stacks, now, next, discards_left: discardsLeft };
}

/** @param {Played} played */
function spell({ move, tile }) {
  const letter = LETTERS.get(move) ?? move;
  return tile ? `${letter}(${[...(tile.cell ?? []), tile.value]})` : letter;
}

/**
 * @param {ReturnType<Core["view"]>} view
 * @param {Origin} origin
 * @param {Played[]} log
 */
export function writeSave({ position, seed, score, undosLeft }, { day, start }, log) {
  const { game, columns, rows } = position;
  const fields = {
    format: FORMAT,
    version: VERSION,
    game,
    ...(game === "2048" ? { size: rows } : { columns, rows }),
    seed,
    ...(day && { day }),
    ...(start && { start: { score: start.score, ...shown(start.position) } }),
    score,
    ...shown(position),
    undos_left: undosLeft,
    moves: log.map(spell).join(""),
  };
  const spaced = (/** @type {unknown} */ value) =>
    typeof value === "string" ? `"${value}"` : JSON.stringify(value).replace(/[,:]/g, "$& ");
  const lines = Object.entries(fields).map(([key, value]) => `  "${key}": ${spaced(value)}`);
  return `{\n${lines.join(",\n")}\n}\n`;
}

/**
 * @param {string} text
 * @returns {Fields}
 */
export function parseSave(text) {
  let fields;
  try {
    fields = JSON.parse(text.trim());
  } catch {
    throw new RangeError("the text is not a save: it is cut short, or is not JSON");
  }
  if (fields?.format !== FORMAT) throw new RangeError("the text is not a dropmerge save");
  if (Number.isInteger(fields.version) && fields.version > VERSION) {
    throw new RangeError(`the save has version ${fields.version}, from a later release`);
  }
  return fields;
}

/**
 * The board that a save names and how it began, without its moves.
 * @param {Fields} fields
 */
export function openingOf(fields) {
  integer("version", fields.version, 1, VERSION);
  const { game, day, start } = fields;
  if (game !== "2048" && game !== "drop") {
    throw new RangeError(`game must be "2048" or "drop", not ${quote(game)}`);
  }
  if (day != null && (game === "2048" || start != null)) {
    throw new RangeError("only a game of Drop Merge with no start has a day");
  }
  const side = (/** @type {string} */ name) => integer(name, fields[name], 2, 8);
  const [columns, rows] = (game === "2048" ? ["size", "size"] : ["columns", "rows"]).map(side);
  const board = { game, columns, rows };
  return {
    board,
    seed: integer("seed", fields.seed, 0, 2 ** 32 - 1),
    /** @type {Origin} */
    origin: {
      day: day ?? undefined,
      start: start == null ? undefined : { position: positionOf(board, start), score: start.score },
    },
  };
}

/**
 * @param {Pick<Position, "game" | "columns" | "rows">} kind
 * @param {Fields} start
 * @returns {Position}
 */
function positionOf(kind, { board, stacks, now, next, discards_left }) {
  if (kind.game === "2048") return { ...kind, board, now: 0, next: 0, discardsLeft: 0 };
  if (!Array.isArray(stacks) || stacks.some((stack) => !(stack?.length <= kind.rows))) {
    throw new RangeError(`stacks must be lists of at most ${kind.rows} tiles`);
  }
  const row = (/** @type {number} */ height) => stacks.map((stack) => stack[height] ?? 0);
  const rows = Array.from({ length: kind.rows }, (_, height) => row(height)).reverse();
  return { ...kind, board: rows, now, next, discardsLeft: discards_left };
}

/**
 * Plays a save's moves, and checks that they lead where it says.
 * @param {Game} game
 * @param {Fields} fields
 */
export function replay(game, fields) {
  if (typeof fields.moves !== "string") throw new RangeError("moves must be text");
  const isDrop = fields.game === "drop";
  for (const [turn, letter, row, column, value] of fields.moves.matchAll(TURN)) {
    const move = /\d/.test(letter) ? Number(letter) : NAMED_MOVES[letter];
    /** @type {Tile | undefined} */
    const tile = value ? { cell: row ? [+row, +column] : null, value: +value } : undefined;
    if (move === undefined || (isDrop && row) || !game.play(move, tile)) {
      throw new RangeError(`move ${game.moveCount + 1}, ${quote(turn)}, cannot be played`);
    }
  }
  for (const [key, reached] of Object.entries({ score: game.score, ...shown(game.position) })) {
    if (JSON.stringify(fields[key]) !== JSON.stringify(reached)) {
      throw new RangeError(`its ${key} is not where the moves lead`);
    }
  }
}
