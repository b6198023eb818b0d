/** Draws the tiles, and animates a turn from its events alone. */
import { byId, make, move, setStyle } from "./dom.js";

/** @import { Cell, Position, Turn } from "../engine/dropmerge.js" */

const LONGEST_LABEL = 6;
const SLIDE_MS = 95;
const MERGE_MS = 85;
const POP_MS = 140;

const layer = byId("tiles");

/** @type {Map<string, HTMLElement>} */
const tiles = new Map();

/** Counts drawings. An animation that sees it change stops, so a key never waits for one. */
let drawing = 0;

/** @param {number} value */
export function makeTile(value) {
  const rank = Math.round(Math.log2(value));
  const label = String(value).length > LONGEST_LABEL ? `2^${rank}` : String(value);
  const tile = make("div", make("span", label));
  tile.className = "tile";
  tile.dataset.rank = String(rank);
  setStyle(tile, { letters: label.length });
  return tile;
}

/**
 * @param {Cell} cell
 * @param {number} value
 */
function put(cell, value) {
  const tile = makeTile(value);
  setStyle(tile, { row: cell[0], column: cell[1] });
  tiles.get(String(cell))?.remove();
  tiles.set(String(cell), tile);
  return layer.appendChild(tile);
}

/** @param {Position} position */
export function drawTiles({ board }) {
  drawing++;
  tiles.clear();
  layer.replaceChildren();
  for (const [row, values] of board.entries()) {
    for (const [column, value] of values.entries()) {
      if (value) put([row, column], value);
    }
  }
}

/**
 * @param {HTMLElement} tile
 * @param {Cell} source
 * @param {Cell} target
 * @param {number} duration
 * @param {string} easing
 */
function travel(tile, source, target, duration, easing) {
  const translate = [source, target].map(([row, column]) => `${100 * column}% ${100 * row}%`);
  setStyle(tile, { row: target[0], column: target[1] });
  return move(layer.appendChild(tile), { translate }, duration, easing);
}

/** @param {Element | undefined} tile */
export function pop(tile, scale = [1, 1.16, 1]) {
  if (tile) move(tile, { scale }, POP_MS);
}

/**
 * @param {Turn} turn
 * @param {Position} after
 */
async function slideAll({ slides, merges, newTile }, after) {
  const own = drawing;
  await Promise.all(
    slides.map(({ source, target, value }) =>
      travel(put(source, value), source, target, SLIDE_MS, "ease-out"),
    ),
  );
  if (own !== drawing) return;
  drawTiles(after);
  for (const { cell } of merges) pop(tiles.get(String(cell)));
  pop(tiles.get(String(newTile.cell)), [0.2, 1]);
}

/**
 * The tile falls, then sinks into each tile that it merges with, one after another.
 * @param {Turn} turn
 */
async function dropOne({ slides, merges }) {
  const own = drawing;
  for (const { source, target, value } of slides) {
    let [tile, at] = [put(source, value), target];
    await travel(tile, source, target, 65 * Math.sqrt(target[0] - source[0]), "ease-in");
    for (const merge of merges) {
      if (own !== drawing) return;
      await travel(tile, at, merge.cell, MERGE_MS, "ease-in");
      if (own !== drawing) return;
      tile.remove();
      [tile, at] = [put(merge.cell, merge.value), merge.cell];
      await move(tile, { scale: [1, 1.16, 1] }, POP_MS);
    }
  }
}

/**
 * @param {Position} before
 * @param {Turn} turn
 * @param {Position} after
 */
export function animateTurn(before, turn, after) {
  drawTiles(before);
  return after.game === "drop" ? dropOne(turn) : slideAll(turn, after);
}
