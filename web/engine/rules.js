/** House rules: what a caller gives, checked and with the standard settings filled in. */
import { integer, named, quote, rankOf } from "./inputs.js";

/** @import { Core } from "./core.js" */
/** @import { Position, Rules } from "./types.js" */

/** @typedef {Pick<Position, "game" | "columns" | "rows">} Board */

/** The settings of each game beside its board, in the order that a save has them. */
const SETTINGS = /** @type {const} */ ({
  2048: ["undos", "target", "fours"],
  drop: ["undos", "target", "discards"],
});

const CHECKS = {
  /** @param {unknown} undos */
  undos: (undos) => (undos === null ? null : integer("undos", undos, 0, 99)),
  /** @param {unknown} fours */
  fours: (fours) => integer("fours", fours, 0, 100),
  /** @param {unknown} discards */
  discards: (discards) => integer("discards", discards, 0, 99),
  /** @param {unknown} target */
  target: (target) => 2 ** rankOf(integer("target", target, 4, 2 ** 30), "target"),
};

/**
 * @param {Core} core
 * @param {Board} board Its columns and rows count where the rules give none.
 * @param {Partial<Rules>} [given]
 * @returns {Rules}
 */
export function completeRules(core, board, given = {}) {
  const names = SETTINGS[board.game];
  named(given, "rules", ["columns", "rows", ...names]);
  const { columns = board.columns, rows = board.rows } = given;
  const rules = core.standardRules({ game: board.game, columns, rows });
  for (const name of names) {
    if (given[name] !== undefined) Object.assign(rules, { [name]: CHECKS[name](given[name]) });
  }
  return Object.freeze(rules);
}

/**
 * The rules for a position, which must be of their board.
 * @param {Core} core
 * @param {Position} position
 * @param {Partial<Rules>} [given]
 */
export function rulesFor(core, position, given = position.rules) {
  if (!Object.hasOwn(SETTINGS, position.game)) {
    throw new RangeError(`game must be "2048" or "drop", not ${quote(position.game)}`);
  }
  const rules = completeRules(core, position, given);
  if (rules.columns !== position.columns || rules.rows !== position.rows) {
    const sizes = [position, rules].map(({ columns, rows }) => `${columns}x${rows}`);
    throw new RangeError(`the position is ${sizes[0]}, but the rules are for ${sizes[1]}`);
  }
  return rules;
}

/**
 * Whether every setting is the default for its board.
 * @param {Core} core
 * @param {Position["game"]} game
 * @param {Rules} rules
 */
export function areStandard(core, game, rules) {
  const standard = core.standardRules({ ...rules, game });
  return SETTINGS[game].every((name) => rules[name] === standard[name]);
}

/**
 * @param {Position["game"]} game
 * @param {Record<string, any>} rules
 * @returns {Partial<Rules>}
 */
export function settingsOf(game, rules) {
  return Object.fromEntries(SETTINGS[game].map((name) => [name, rules[name]]));
}
