/** A game's moves and edits as a save spells them: `LUR(1,2,4)D` or `03X(16)[8,4/2/;2;4;1]2`. */
import { quote } from "./inputs.js";
import { stacksOf } from "./stacks.js";

/** @import { Game } from "./game.js" */
/** @import { Edit, Move, Position, Tile } from "./types.js" */

/**
 * A move, with its tile if that was given by hand, or else the position that an edit made.
 * @typedef {{move: Move, tile?: Tile} | {edited: Position}} Step
 */

/** @type {Record<string, Move>} */
const NAMED_MOVES = { U: "up", R: "right", D: "down", L: "left", X: "discard" };
const LETTERS = new Map(Object.entries(NAMED_MOVES).map(([letter, move]) => [move, letter]));
const STEP = /\[([\d,/;]{1,999})\]|(.)(?:\((?:(\d),(\d),)?(\d+)\))?/gs;

/** @param {Step} step */
export function spell(step) {
  if ("edited" in step) {
    const { game, board, now, next, discardsLeft } = step.edited;
    const parts =
      game === "2048" ? [board.join("/")] : [stacksOf(board).join("/"), now, next, discardsLeft];
    return `[${parts.join(";")}]`;
  }
  const { move, tile } = step;
  const letter = LETTERS.get(move) ?? move;
  return tile ? `${letter}(${[...(tile.cell ?? []), tile.value]})` : letter;
}

/** Unlike `Number`, it takes no empty text for 0. @param {string} text */
const numberIn = (text) => (/^\d+$/.test(text) ? Number(text) : Number.NaN);

/**
 * @param {string} text
 * @param {boolean} isDrop
 * @returns {Edit}
 */
function readEdit(text, isDrop) {
  const [tiles, ...hand] = text.split(";");
  if (hand.length !== (isDrop ? 3 : 0)) throw new RangeError("it is no position of this game");
  const lines = tiles.split("/").map((line) => (line ? line.split(",").map(numberIn) : []));
  const [now, next, discards] = hand.map(numberIn);
  return isDrop ? { stacks: lines, now, next, discards } : { board: lines };
}

/**
 * @param {Game} game
 * @param {string} text
 * @param {{isDrop: boolean, mayEdit: boolean}} format
 */
export function playSteps(game, text, { isDrop, mayEdit }) {
  for (const [step, edit, letter, row, column, value] of text.matchAll(STEP)) {
    if (edit && mayEdit) {
      try {
        if (!game.edit(readEdit(edit, isDrop))) throw new RangeError("it changes nothing");
      } catch (cause) {
        const { message } = /** @type {Error} */ (cause);
        throw new RangeError(`the edit after move ${game.moveCount}: ${message}`, { cause });
      }
      continue;
    }
    const move = /\d/.test(letter) ? Number(letter) : NAMED_MOVES[letter];
    /** @type {Tile | undefined} */
    const tile = value ? { cell: row ? [+row, +column] : null, value: +value } : undefined;
    if (move === undefined || (isDrop && row) || !game.play(move, tile)) {
      throw new RangeError(`move ${game.moveCount + 1}, ${quote(step)}, cannot be played`);
    }
  }
}
