/** The ES module under Node, as built by `make web`. The golden hash covers its play and hints. */
import assert from "node:assert/strict";
import { test } from "node:test";

const built = new URL("../../../build/web/engine/dropmerge.js", import.meta.url);
/** @type {typeof import("../../../web/engine/dropmerge.js")} */
const { loadEngine } = await import(built.href);
const engine = await loadEngine();

/** For calls that break the types on purpose. @type {any} */
const loosely = engine;

test("game 482137 opens as the rules say", () => {
  const { board } = engine.game2048({ seed: 482137 }).position;
  assert.deepEqual(board.flat(), [0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0]);
});

test("games of one engine are apart, and so are the positions that they give", () => {
  const [one, other] = [engine.dropMerge({ seed: 7 }), engine.dropMerge({ seed: 7 })];
  one.play(0);
  other.position.board[5][0] = 64;
  assert.deepEqual([one.history, other.history, other.maxTile], [[0], [], 0]);
  one.restart();
  assert.equal(one.dumps(), other.dumps());
});

test("a wrong argument names its cause and changes nothing", () => {
  const game = loosely.game2048({ seed: 1 });
  const before = game.dumps();
  const withTile = (/** @type {number} */ value) => ({
    ...game.position,
    board: [[value, 0, 0, 0], ...game.position.board.slice(1)],
  });
  /** @type {[() => unknown, typeof Error, RegExp][]} */
  const calls = [
    [() => loosely.game2048(5), TypeError, /options go in an object/],
    [() => loosely.game2048({ size: 9 }), RangeError, /size .* 2 to 8, not 9/],
    [() => loosely.game2048({ seed: 2 ** 32 }), RangeError, /seed/],
    [() => loosely.game2048({ seed: "1" }), TypeError, /seed/],
    [() => loosely.dropMerge({ columns: 2.5 }), RangeError, /columns/],
    [() => loosely.dropMerge().play(4), RangeError, /0 to 3, or "discard"/],
    [() => loosely.daily({ day: "2026-02-30" }), RangeError, /no day/],
    [() => loosely.fromPosition(withTile(3)), RangeError, /power of two/],
    [() => loosely.fromPosition(withTile(1)), RangeError, /power of two/],
    [() => loosely.fromPosition(withTile(2 ** 31)), RangeError, /limits/],
    [() => loosely.loadEvaluator("2048-4x4.dmev"), TypeError, /bytes/],
    [() => loosely.loadEvaluator(new Uint8Array(99)), RangeError, /another format/],
    [() => loosely.loads("{"), RangeError, /not a save/],
    [() => loosely.loads(before.replace('"score": 0', '"score": 4')), RangeError, /damaged/],
    [() => game.play("sideways"), RangeError, /"sideways"/],
    [() => game.play("left", { cell: [3, 3], value: 8 }), RangeError, /tile/],
    [() => game.hint({ depth: 0 }), RangeError, /depth/],
    [() => game.hint({ time: NaN }), RangeError, /time/],
    [() => game.hint({ evaluator: "trained" }), TypeError, /loadEvaluator/],
  ];
  for (const [call, { name }, message] of calls) assert.throws(call, { name, message });
  assert.equal(game.dumps(), before);
});

test("each limit ends a hint", () => {
  const game = engine.game2048({ seed: 1 });
  assert.equal(game.hint({ depth: 3 })?.depth, 3);
  assert.equal(game.hint({ nodes: 1 })?.depth, 1);
  assert.ok((game.hint({ time: 0.001 })?.depth ?? Infinity) < 20);
});

test("a finished game has no hint and refuses every move", () => {
  const game = engine.dropMerge({ columns: 2, rows: 2, seed: 1 });
  while (!game.isOver) game.play(game.legalMoves[0]);
  assert.deepEqual([game.hint(), game.play(0), game.play("discard")], [null, false, false]);
});
