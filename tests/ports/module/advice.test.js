/** Levels, and the sentence on a move. */
import assert from "node:assert/strict";
import { test } from "node:test";

const built = new URL("../../../build/web/engine/dropmerge.js", import.meta.url);
/** @type {typeof import("../../../web/engine/dropmerge.js")} */
const { loadEngine } = await import(built.href);
const engine = await loadEngine();

test("a legal move is explained", () => {
  const game = engine.dropMerge({ seed: 7 });
  game.edit({ stacks: [[32, 16, 8, 4, 2], [], [], []], now: 2, discards: 0 });
  assert.equal(game.explain(0), "It fires a chain of five into a 64 and earns a Discard.");
  assert.throws(() => game.explain("discard"), /cannot be played/);
  assert.throws(() => game.explain(4), RangeError);
});

test("a level is a weaker player, and takes no limit", () => {
  const [low, high] = [1, 9].map((level) => {
    const game = engine.dropMerge({ seed: 7 });
    for (let hint = game.hint({ level }); hint; hint = game.hint({ level })) game.play(hint.move);
    return game.score;
  });
  assert.ok(low < high);
  const game = engine.game2048({ seed: 7 });
  assert.deepEqual(game.hint({ level: 10 }), game.hint());
  assert.throws(() => game.hint({ level: 11 }), RangeError);
  assert.throws(() => game.hint({ level: 3, time: 1 }), /leave out/);
});
