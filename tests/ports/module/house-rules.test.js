/** House rules and edits in the ES module. The golden hash holds their play to Python's. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const site = new URL("../../../build/web/", import.meta.url);
/** @type {typeof import("../../../web/engine/dropmerge.js")} */
const { loadEngine } = await import(new URL("engine/dropmerge.js", site).href);
const engine = await loadEngine();

/** For calls that break the types on purpose. @type {any} */
const loosely = engine;

/**
 * @param {import("../../../web/engine/dropmerge.js").Game} game
 * @param {number} moves
 */
function playOn(game, moves) {
  for (let played = 0; played < moves && !game.isOver; played++) {
    game.play(game.legalMoves[played % game.legalMoves.length]);
  }
  return game;
}

/** @param {import("../../../web/engine/dropmerge.js").Game} game */
function undoAll(game) {
  let steps = 0;
  while (game.undo()) steps++;
  return steps;
}

test("rules are filled in with the standard settings of their board", () => {
  const narrow = engine.game2048({ rules: { columns: 2, fours: 100 } });
  assert.deepEqual(narrow.rules, { columns: 2, rows: 4, undos: null, target: 256, fours: 100 });
  assert.deepEqual(narrow.position.board.flat().filter(Boolean), [4, 4]);
  const drop = engine.dropMerge({ rules: { discards: 3 } });
  assert.deepEqual(drop.rules, { columns: 4, rows: 6, undos: 3, target: 2048, discards: 3 });
  assert.deepEqual([drop.position.discardsLeft, drop.target, drop.isWon], [3, null, false]);
  assert.deepEqual(engine.dropMerge({ rules: drop.rules }).rules, drop.rules);
});

test("a position carries its rules only if they are not standard, and the hint reads them", () => {
  assert.equal("rules" in engine.game2048({ size: 6 }).position, false);
  const evaluator = engine.loadEvaluator(readFileSync(new URL("evaluators/2048-3x3.dmev", site)));
  const hintUnder = (/** @type {object} */ settings) => {
    const { position } = engine.game2048({ rules: { columns: 3, rows: 3, ...settings } });
    return engine.hint(structuredClone(position), { evaluator, depth: 1 });
  };
  assert.ok(hintUnder({ undos: 0, target: 64 }));
  assert.throws(() => hintUnder({ fours: 50 }), /other odds/);
});

test("the largest turn is told whole", () => {
  const game = engine.game2048({ size: 8 });
  game.edit({ board: Array(8).fill(Array(8).fill(2)) });
  game.play("left");
  assert.deepEqual([game.lastTurn?.slides.length, game.lastTurn?.merges.length], [56, 32]);
  assert.equal(game.score, 128);
});

test("an edit is a step but no move, and uses no draw", () => {
  const [game, twin] = [1, 2].map(() => playOn(engine.dropMerge({ seed: 7 }), 3));
  assert.equal(game.edit({}), false);
  assert.equal(game.isAsDealt, true);
  assert.equal(game.edit({ stacks: [[4, 4], [], [], []], discards: 5 }), true);
  assert.deepEqual([game.score, game.history], [twin.score, twin.history]);
  assert.deepEqual([game.lastTurn, game.isAsDealt, game.position.discardsLeft], [null, false, 5]);
  for (const each of [game, twin]) each.play("discard");
  assert.equal(game.position.next, twin.position.next);
  game.undo();
  game.undo();
  assert.deepEqual([game.isAsDealt, game.undosLeft], [true, 1]);
  assert.equal(JSON.parse(game.dumps()).version, 1);
});

test("a tile given by hand, or a start of one's own, is not as dealt", () => {
  const daily = engine.daily({ day: "2026-01-31" });
  assert.equal(engine.fromPosition(daily.position, { seed: daily.seed }).isAsDealt, false);
  daily.play(0, { cell: null, value: 2 ** 24 });
  const loaded = engine.loads(daily.dumps());
  assert.deepEqual([loaded.day, loaded.isAsDealt], ["2026-01-31", false]);
});

test("a save keeps the rules, the edits and how far undo still reaches", () => {
  const game = playOn(engine.game2048({ seed: 1, rules: { columns: 8, rows: 7, undos: 99 } }), 30);
  game.edit({ board: game.position.board.reverse() });
  playOn(game, 25);
  for (let undone = 0; undone < 20; undone++) game.undo();
  const loaded = engine.loads(game.dumps());
  assert.equal(loaded.dumps(), game.dumps());
  assert.deepEqual([loaded.undosLeft, undoAll(loaded), undoAll(game)], [79, 4, 4]);
});

test("a wrong rule, edit or save names its cause and changes nothing", () => {
  const [slides, drops] = [loosely.game2048({ size: 2, seed: 1 }), loosely.dropMerge({ seed: 1 })];
  drops.edit({ now: 64 });
  const before = [slides.dumps(), drops.dumps()];
  const altered = (/** @type {object} */ fields) => () =>
    engine.loads(JSON.stringify({ ...JSON.parse(before[1]), ...fields }));
  const floating = [[2, 0, 0, 0], ...drops.position.board.slice(1)];
  /** @type {[() => unknown, typeof Error, RegExp][]} */
  const calls = [
    [() => loosely.game2048({ size: 4, rules: {} }), RangeError, /size or rules/],
    [() => loosely.dropMerge({ rows: 6, rules: {} }), RangeError, /rows or rules/],
    [() => loosely.daily({ rules: { undos: 9 } }), RangeError, /standard rules/],
    [() => loosely.game2048({ rules: 6 }), TypeError, /rules go in an object/],
    [() => loosely.game2048({ rules: { discards: 1 } }), TypeError, /not "discards"/],
    [() => loosely.game2048({ rules: { rows: 9 } }), RangeError, /rows .* 2 to 8/],
    [() => loosely.game2048({ rules: { fours: 101 } }), RangeError, /fours .* 0 to 100/],
    [() => loosely.game2048({ rules: { undos: 255 } }), RangeError, /undos .* 0 to 99/],
    [() => loosely.game2048({ rules: { target: 1000 } }), RangeError, /target .* power of two/],
    [() => loosely.fromPosition(slides.position, { rules: { rows: 3 } }), RangeError, /2x2.*2x3/],
    [() => slides.edit({ board: [[2, 2]] }), RangeError, /2 rows of 2/],
    [() => slides.edit({ board: Array(2).fill([2 ** 30, 0]) }), RangeError, /total less/],
    [() => slides.edit({ now: 2 }), TypeError, /not "now"/],
    [() => drops.edit({ stacks: [[2]] }), RangeError, /4 lists/],
    [() => drops.edit({ stacks: [[0, 2], [], [], []] }), RangeError, /4 lists/],
    [() => drops.edit({ board: floating }), RangeError, /above a gap/],
    [() => drops.edit({ next: 0 }), RangeError, /must be tiles/],
    [() => drops.edit({ discards: 100 }), RangeError, /discards .* 0 to 99/],
    [altered({ version: 1 }), RangeError, /damaged: move 1/],
    [altered({ version: 3 }), RangeError, /later release/],
    [altered({ moves: "[///;64;4]" }), RangeError, /edit after move 0/],
    [altered({ moves: JSON.parse(before[1]).moves.repeat(2) }), RangeError, /changes nothing/],
    [altered({ rules: { undos: 50 } }), RangeError, /undo_steps/],
  ];
  for (const [call, { name }, message] of calls) assert.throws(call, { name, message });
  assert.deepEqual([slides.dumps(), drops.dumps()], before);
});
