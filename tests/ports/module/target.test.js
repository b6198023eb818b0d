/** Hints for a target, in the ES module as built by `make web`. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const site = new URL("../../../build/web/", import.meta.url);
/** @type {typeof import("../../../web/engine/dropmerge.js")} */
const { loadEngine } = await import(new URL("engine/dropmerge.js", site).href);
const engine = await loadEngine();
const evaluator = engine.loadEvaluator(readFileSync(new URL("evaluators/drop-3x5.dmev", site)));

test("a hint for a target gives chances", () => {
  const hint = engine.dropMerge({ columns: 3, rows: 5, seed: 1 }).hint({ evaluator, target: 512 });
  assert.ok(evaluator.knowsChances);
  assert.equal(hint?.unit, "chance");
  assert.ok(Math.abs((hint?.values.get(hint.move) ?? 0) - 0.9) < 0.03);
});

test("a target must be a tile that does not stand, and needs an evaluator with chances", () => {
  const game = engine.dropMerge({ columns: 3, rows: 5, seed: 1 });
  game.edit({ stacks: [[64], [], []] });
  assert.throws(() => game.hint({ evaluator, target: 64 }), /already stands/);
  assert.throws(() => game.hint({ evaluator, target: 100 }), /power of two/);
  assert.throws(() => game.hint({ evaluator, target: 0 }), RangeError);
  assert.throws(() => game.hint({ target: 512 }), /knows no chances/);
});
