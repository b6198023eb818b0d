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

/** @param {Game} game */
function hammer(game) {
  const { board } = game.position;
  const row = board.find((tiles) => tiles.some(Boolean));
  if (row) row[row.findIndex(Boolean)] = 0;
  game.edit({ board });
}

/** @param {Game} game */
function mirror(game) {
  const { game: kind, board, now, next } = game.position;
  const hand = kind === "drop" && { now: next, next: now, discards: 2 };
  game.edit({ board: board.map((row) => row.reverse()), ...hand });
}

/** @param {string} name */
function rulesNamed(name) {
  const [columns, rows, own, undos, targetRank] = name.slice(5).split(/[x,]/).map(Number);
  if (own === undefined) return { columns, rows };
  const settings = { undos: undos < 0 ? null : undos, target: 2 ** targetRank };
  return { columns, rows, ...settings, [name.startsWith("drop") ? "discards" : "fours"]: own };
}

/** @param {string} line */
async function* play(line) {
  const [board, seedText, name, steps] = line.split(" ");
  const rules = rulesNamed(board);
  const [isDrop, seed] = [board.startsWith("drop"), Number(seedText)];
  const engine = await loadEngine();
  let game = isDrop ? engine.dropMerge({ rules, seed }) : engine.game2048({ rules, seed });
  const evaluator = name === "compact" ? undefined : engine.loadEvaluator(readFileSync(name));
  yield gameWords(game);
  for (const step of steps) {
    if (step === "u") {
      game.undo();
    } else if (step === "x") {
      hammer(game);
    } else if (step === "m") {
      mirror(game);
    } else if (step === "k") {
      game = engine.loads(game.dumps());
      yield ["kept", Number(game.isAsDealt)];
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
