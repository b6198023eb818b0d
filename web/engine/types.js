/** The values that the module takes and gives. All are plain data, which a worker can be sent. */

/** @typedef {"up" | "right" | "down" | "left"} Direction */

/** @typedef {Direction | number | "discard"} Move A direction, a column from 0, or "discard". */

/** @typedef {[row: number, column: number]} Cell Row -1 is just above a Drop Merge board. */

/**
 * A board and its house rules. Where rules are given, any setting may be left out.
 * @typedef {object} Rules
 * @property {number} columns 2 to 8, as are the rows.
 * @property {number} rows
 * @property {number | null} undos For the whole game: 0 to 99, or null for no limit.
 * @property {number} target The tile that wins.
 * @property {number} [fours] In 2048, the percentage of spawns that are a 4.
 * @property {number} [discards] In Drop Merge, those in hand at the start.
 */

/**
 * All that a player sees.
 * @typedef {object} Position
 * @property {"2048" | "drop"} game
 * @property {number} columns
 * @property {number} rows
 * @property {number[][]} board Rows of tile values, top first, with 0 for empty.
 * @property {number} now The tile to play; 0 in 2048, as are the two below.
 * @property {number} next
 * @property {number} discardsLeft
 * @property {Rules} [rules] Only if a setting is not the standard one for this board.
 */

/**
 * What an edit replaces. 2048 has only a board.
 * @typedef {object} Edit
 * @property {number[][]} [board] As a position has it.
 * @property {number[][]} [stacks] In place of a board: each column's tiles, from the bottom.
 * @property {number} [now]
 * @property {number} [next]
 * @property {number} [discards]
 */

/** @typedef {{cell: Cell | null, value: number}} Tile A spawn, or a new Next, which has no cell. */

/**
 * What a move did, in the order to show it: the slides, the merges, the new tile.
 * @typedef {object} Turn
 * @property {Move} move
 * @property {number} points
 * @property {{source: Cell, target: Cell, value: number}[]} slides With values before any merge.
 * @property {{cell: Cell, value: number}[]} merges The tiles that merges made.
 * @property {Tile} newTile
 * @property {boolean} earnedDiscard
 */

/**
 * With no limit a hint does a fixed amount of work, and is the same on every machine.
 * @typedef {object} HintOptions
 * @property {number} [depth] The player's own moves; 1 is greedy.
 * @property {number} [nodes]
 * @property {number} [time] In seconds.
 * @property {number} [level] In place of those three: a player from 1, a beginner, to 10.
 * @property {Evaluator} [evaluator] From `loadEvaluator`. Without one, the compact evaluator.
 * @property {number} [target] A tile to play for. Each value is then that move's chance of it. A
 *   RangeError if the tile stands, or the evaluator knows no chances.
 */

/**
 * @typedef {object} Hint
 * @property {Move} move
 * @property {Map<Move, number>} values For each legal move; higher is better.
 * @property {string} unit What the values count.
 * @property {Map<Move, number>} risk The chance that the game ends within the lines searched.
 * @property {number} depth
 * @property {number} nodes
 */

/**
 * Held by an engine, in `byteLength` of its memory. If it `knowsChances`, a hint can have a target.
 * @typedef {{readonly byteLength: number, readonly knowsChances: boolean}} Evaluator
 */

export {};
