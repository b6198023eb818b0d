/**
 * The twin of tests/ports/c/hint_laps.c.
 *
 * Usage: node hint-laps.js FOLDER KIND COLUMNS ROWS HINTS compact|FILE
 */
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [folder, ...rest] = process.argv.slice(2);
const [kind, columns, rows, hints] = rest.map(Number);

/** @type {typeof import("../../../web/engine/dropmerge.js")} */
const { loadEngine } = await import(`${pathToFileURL(folder)}/dropmerge.js`);
const engine = await loadEngine();
const evaluator = rest[4] === "compact" ? undefined : engine.loadEvaluator(readFileSync(rest[4]));
const seed = 482137;
const game =
  kind === 1 ? engine.game2048({ size: rows, seed }) : engine.dropMerge({ columns, rows, seed });

for await (const _ of createInterface({ input: process.stdin })) {
  game.restart();
  let nodes = 0;
  for (let played = 0; played < hints; played++) {
    const hint = game.hint({ evaluator });
    if (!hint) break;
    game.play(hint.move);
    nodes += hint.nodes;
  }
  console.log(game.moveCount, nodes);
}
