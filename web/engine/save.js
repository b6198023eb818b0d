/** The text of a save, as docs/saves.md defines it. */
import { integer, named, quote } from "./inputs.js";
import { settingsOf } from "./rules.js";
import { boardOf, stacksOf } from "./stacks.js";
import { playSteps, spell } from "./steps.js";

/** @import { Core } from "./core.js" */
/** @import { Game } from "./game.js" */
/** @import { Board } from "./rules.js" */
/** @import { Step } from "./steps.js" */
/** @import { Position, Rules } from "./types.js" */

/** @typedef {{position: Position, score: number}} Start */
/** @typedef {{rules: Rules, day?: string, start?: Start}} Origin */
/** @typedef {Record<string, any>} Fields */

const FORMAT = "dropmerge";
/** Version 2 adds house rules and edits. A game without them is written as version 1. */
const VERSION = 2;
/** How far back undo reaches. With more Undos than this, a save must say how far it still does. */
const UNDO_STEPS = 24;

/** @param {Position} position */
function shown({ game, board, now, next, discardsLeft }) {
  if (game === "2048") return { board };
  return { stacks: stacksOf(board), now, next, discards_left: discardsLeft };
}

/**
 * @param {Board} board
 * @param {Start} [start]
 */
function fitsVersion1({ game, columns, rows }, start) {
  if (game === "2048") return columns === rows && rows >= 3 && rows <= 5;
  return !start || start.position.discardsLeft <= 99;
}

/** @param {Rules} rules */
const needsUndoSteps = ({ undos }) => undos !== null && undos > UNDO_STEPS;

/**
 * @param {ReturnType<Core["view"]> & {undoSteps: number}} standing
 * @param {Origin} origin
 * @param {Step[]} log
 * @param {boolean} isStandard
 */
export function writeSave(standing, { rules, day, start }, log, isStandard) {
  const { position, seed, score, undosLeft, undoSteps } = standing;
  const { game, columns, rows } = position;
  const isFirst =
    isStandard && fitsVersion1(position, start) && log.every((step) => "move" in step);
  const fields = {
    format: FORMAT,
    version: isFirst ? 1 : VERSION,
    game,
    ...(game === "2048" && columns === rows ? { size: rows } : { columns, rows }),
    ...(!isFirst && { rules: settingsOf(game, rules) }),
    seed,
    ...(day && { day }),
    ...(start && { start: { score: start.score, ...shown(start.position) } }),
    score,
    ...shown(position),
    undos_left: undosLeft,
    ...(needsUndoSteps(rules) && { undo_steps: undoSteps }),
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
  const version = integer("version", fields.version, 1, VERSION);
  const { game, day, start } = fields;
  if (game !== "2048" && game !== "drop") {
    throw new RangeError(`game must be "2048" or "drop", not ${quote(game)}`);
  }
  if (day != null && (game === "2048" || start != null)) {
    throw new RangeError("only a game of Drop Merge with no start has a day");
  }
  const side = (/** @type {string} */ name) => integer(name, fields[name], 2, 8);
  const isSquare = game === "2048" && (version === 1 || "size" in fields);
  const [columns, rows] = (isSquare ? ["size", "size"] : ["columns", "rows"]).map(side);
  const board = { game, columns, rows };
  /** @type {Start | undefined} */
  const begun =
    start == null ? undefined : { position: positionOf(board, start), score: start.score };
  if (version === 1 && !fitsVersion1(board, begun)) {
    throw new RangeError("version 1 has no such board or start");
  }
  return {
    board,
    settings: version === 1 ? {} : settingsOf(game, named(fields.rules ?? {}, "rules")),
    seed: integer("seed", fields.seed, 0, 2 ** 32 - 1),
    day: /** @type {string | undefined} */ (day ?? undefined),
    start: begun,
  };
}

/**
 * @param {Board} kind
 * @param {Fields} start
 * @returns {Position}
 */
function positionOf(kind, { board, stacks, now, next, discards_left }) {
  if (kind.game === "2048") return { ...kind, board, now: 0, next: 0, discardsLeft: 0 };
  return { ...kind, board: boardOf(stacks, kind), now, next, discardsLeft: discards_left ?? 0 };
}

/**
 * Plays a save's moves, and checks that they lead where it says. Returns the Undos that were left,
 * and how many steps they could reach.
 * @param {Game} game
 * @param {Fields} fields
 */
export function replay(game, fields) {
  if (typeof fields.moves !== "string") throw new RangeError("moves must be text");
  playSteps(game, fields.moves, { isDrop: fields.game === "drop", mayEdit: fields.version > 1 });
  for (const [key, reached] of Object.entries({ score: game.score, ...shown(game.position) })) {
    if (JSON.stringify(fields[key]) !== JSON.stringify(reached)) {
      throw new RangeError(`its ${key} is not where the moves lead`);
    }
  }
  const steps = needsUndoSteps(game.rules) ? fields.undo_steps : UNDO_STEPS;
  return [
    integer("undos_left", fields.undos_left, 0, game.undosLeft),
    integer("undo_steps", steps, 0, UNDO_STEPS),
  ];
}
