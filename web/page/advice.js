/** The hint as the page gives it: aimed at the tile that the player is after, with its reason. */

/** @import { Engine, Evaluator, Hint, Move, Position } from "../engine/dropmerge.js" */

/**
 * @typedef {object} Advice
 * @property {Move} move
 * @property {string} reason
 * @property {Move[]} alike The other moves that are as good.
 * @property {number} choices How many moves are legal.
 * @property {{target: number, chance: number} | null} aim Null if the evaluator knows no chances.
 */

// A move this near the hint's own is as good, to a person. Python's advice has the same figures.
const ALIKE_CHANCE = 0.002;
const ALIKE_SHARE = 0.0005;
// Below this the margin shrinks with the chance, or in a bad position any move would pass.
const SLIM_CHANCE = 0.2;

/**
 * For the game's target, and once that stands for the next tile. Null if the game is over.
 * @param {Engine} engine
 * @param {Position} position
 * @param {Evaluator} [evaluator]
 * @returns {Advice | null}
 */
export function advise(engine, position, evaluator) {
  const { rules, maxTile } = engine.fromPosition(position, { seed: 0 });
  const target = evaluator?.knowsChances ? Math.max(rules.target, 2 * maxTile) : undefined;
  const hint = engine.hint(position, { evaluator, target });
  if (!hint) return null;
  const { move, values } = hint;
  const winsAtOnce = (/** @type {Move} */ choice) => {
    const game = engine.fromPosition(position, { seed: 0 });
    game.play(choice);
    return game.maxTile >= (target ?? Infinity);
  };
  return {
    move,
    reason: engine.explain(position, move),
    alike: winsAtOnce(move) ? alikeIn(hint).filter(winsAtOnce) : alikeIn(hint),
    choices: values.size,
    aim: target ? { target, chance: values.get(move) ?? 0 } : null,
  };
}

/** No lower in value, no riskier, and as sure to win. @param {Hint} hint */
function alikeIn({ move, values, risk, unit }) {
  const own = values.get(move) ?? 0;
  if (!own) return []; // Too small a chance to tell the moves apart
  const chanceMargin = own === 1 ? 0 : ALIKE_CHANCE * Math.min(1, own / SLIM_CHANCE);
  const least = own - (unit === "chance" ? chanceMargin : ALIKE_SHARE * own);
  const mostRisk = (risk.get(move) ?? 0) + ALIKE_CHANCE;
  return [...values]
    .filter(([other, value]) => other !== move && value >= least)
    .map(([other]) => other)
    .filter((other) => (risk.get(other) ?? 0) <= mostRisk);
}
