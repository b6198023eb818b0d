/**
 * Plays a script from standard input, and prints all that happened, as ../golden/transcribe.py.
 *
 * Usage: node transcribe.js FOLDER, where FOLDER holds the built module.
 */
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

/** @import { Game, Hint, Move, Turn } from "../../../web/engine/dropmerge.js" */

/** @type {typeof import("../../../web/engine/dropmerge.js")} */
const { loadEngine } = await import(`${pathToFileURL(process.argv[2])}/dropmerge.js`);

/** @type {Move[]} */
const DIRECTIONS = ["up", "right", "down", "left"];
const DISCARD = 8;

/** @param {Move} move */
function number(move) {
  if (typeof move === "number") return move;
  return move === "discard" ? DISCARD : DIRECTIONS.indexOf(move);
}

/** @param {Turn} turn */
function turnWords({ move, points, earnedDiscard, slides, merges, newTile }) {
  return [
    ["turn", number(move), points, Number(earnedDiscard)],
    slides.map(({ source, target, value }) => [source, target, value]),
    [...merges, newTile].map(({ cell, value }) => [cell ?? [-1, -1], value]),
  ];
}

/** @param {Game} game */
function gameWords({ moveCount, score, undosLeft, legalMoves, position, lastTurn }) {
  const legal = legalMoves.map(number).reduce((bits, move) => bits + 2 ** move, 0);
  const { game, now, next, discardsLeft, board } = position;
  return [
    [moveCount, score, undosLeft, legal],
    game === "drop" ? ["hand", now, next, discardsLeft] : [],
    ["tiles", board],
    lastTurn ? turnWords(lastTurn) : [],
  ];
}

/** @param {Hint} hint */
function hintWords({ move, depth, nodes, unit, values, risk }) {
  const floats = [...values].flatMap(([each, value]) => [value, risk.get(each) ?? NaN]);
  return [
    "hint",
    number(move),
    depth,
    nodes,
    unit,
    ...new Uint32Array(Float32Array.from(floats).buffer),
  ];
}

/** @param {string} line */
async function* play(line) {
  const [board, seedText, name, steps] = line.split(" ");
  const [columns, rows] = board.split("-")[1].split("x").map(Number);
  const [isDrop, seed] = [board.startsWith("drop"), Number(seedText)];
  const engine = await loadEngine();
  const game = isDrop
    ? engine.dropMerge({ columns, rows, seed })
    : engine.game2048({ size: rows, seed });
  const evaluator = name === "compact" ? undefined : engine.loadEvaluator(readFileSync(name));
  yield gameWords(game);
  for (const step of steps) {
    if (step === "u") {
      game.undo();
    } else if ("hij".includes(step)) {
      const hint = game.hint({ evaluator, depth: "hij".indexOf(step) || undefined });
      if (!hint) continue;
      yield hintWords(hint);
      game.play(hint.move);
    } else {
      const code = Number(step);
      game.play(code === DISCARD ? "discard" : isDrop ? code : DIRECTIONS[code]);
    }
    yield gameWords(game);
  }
}

const lines = [];
for (const line of readFileSync(0, "utf8").trim().split("\n")) {
  for await (const words of play(line)) lines.push(`${words.flat(5).join(" ")}\n`);
}
process.stdout.write(lines.join(""));
