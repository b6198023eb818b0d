/** Links to games, such as `?game=2048&size=4&seed=482137` or `?game=drop&daily=2026-01-31`. */
import { BOARDS, boardsOf, classicBoard, nameOf, sizeOf, TITLES } from "./boards.js";

/** @import { Engine, Game } from "../engine/dropmerge.js" */
/** @import { Board } from "./boards.js" */
/** @import { Slot } from "./slots.js" */

/** @param {string} text */
function quoted(text) {
  const letters = [...text.replace(/[\p{Cc}\p{Cf}]/gu, "")];
  return `“${letters.slice(0, 40).join("")}${letters.length > 40 ? "…" : ""}”`;
}

/** @param {string} text */
const tidy = (text) => text.normalize("NFKC").trim().toLowerCase();

/**
 * Reads a number as people type it: "482137", "#482137", "482,137" or "482 137".
 * @param {string} text
 */
export function readGameNumber(text) {
  const digits = tidy(text).replace(/^#\s*/, "");
  const seed = Number(digits.replace(/\D/g, ""));
  if (/^(\d+|\d{1,3}([,. '’_]\d{3})+)$/.test(digits) && seed < 2 ** 32) return seed;
  throw new RangeError(`${quoted(text)} is not a game number: those run from 0 to 4294967295.`);
}

/**
 * @param {Board[]} boards
 * @param {string | null} size Such as "4" or "4x6".
 */
function boardOfSize(boards, size) {
  const wanted = tidy(size ?? "").replace(/\s*[x×]\s*/, "×");
  return boards.find((each) => [wanted, `${wanted}×${wanted}`].includes(sizeOf(each)));
}

/**
 * @param {string} name
 * @param {string | null} size
 */
function readBoard(name, size) {
  const boards = boardsOf(tidy(name));
  if (!boards.length) throw new RangeError(`${quoted(name)} is not a game: use 2048 or drop.`);
  const { game } = boards[0];
  if (size === null) return classicBoard(game);
  const board = boardOfSize(boards, size);
  if (board) return board;
  const sizes = boards.map(sizeOf).join(", ");
  throw new RangeError(`${quoted(size)} is not a board of ${TITLES[game]}: it has ${sizes}.`);
}

/** The game that a link is for, by its name or else by its other parts. @param {URLSearchParams} query */
function gameMeant(query) {
  const name = tidy(query.get("game") ?? "");
  if (boardsOf(name).length) return name;
  if (query.has("daily") || name.startsWith("drop")) return "drop";
  return boardOfSize(BOARDS, query.get("size"))?.game;
}

/** The name of the board, or only of the game, that even a faulty link is for. @param {URLSearchParams} query */
export function nameMeant(query) {
  const game = gameMeant(query);
  const board = game && boardOfSize(boardsOf(game), query.get("size"));
  return board ? nameOf(board) : game;
}

/**
 * The slot that a link names, and its game number if it has one. Null if it names nothing.
 * @param {Engine} engine
 * @param {URLSearchParams} query
 * @returns {{slot: Slot, seed?: number} | null}
 */
export function readLink(engine, query) {
  const [name, size, seed, day] = ["game", "size", "seed", "daily"].map((key) => query.get(key));
  if ((name ?? size ?? seed ?? day) === null) return null;
  const board = readBoard(name ?? gameMeant(query) ?? "2048", size);
  if (day === null) return { slot: board, seed: seed === null ? undefined : readGameNumber(seed) };
  if (board.game !== "drop") throw new RangeError("Only Drop Merge has a daily game.");
  if (seed !== null) throw new RangeError("It names both a daily game and a game number.");
  try {
    return { slot: { ...board, day: engine.daily({ ...board, day: tidy(day) || undefined }).day } };
  } catch {
    throw new RangeError(`${quoted(day)} is not a date such as 2026-01-31.`);
  }
}

/** Takes the link out of the address, so that a reload resumes whatever is being played. */
export function forgetLink() {
  if (location.search) history.replaceState(null, "", location.pathname);
}

/** @param {Game} game */
export function linkTo({ position: { game, columns, rows }, seed, day }) {
  const size = game === "2048" ? rows : `${columns}x${rows}`;
  const which = day ? `daily=${day}` : `seed=${seed}`;
  return new URL(`?game=${game}&size=${size}&${which}`, location.href).href;
}
