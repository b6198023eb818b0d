/** Shows a game: everything on the page but the tiles and the cards. It changes no game. */
import { boardsOf, nameOf, sizeOf, TITLES } from "./boards.js";
import { all, announce, byId, make, move, setStyle } from "./dom.js";
import { makeTile, pop } from "./tiles.js";
import { columnInWords, grouped, mustDiscard } from "./words.js";

/** @import { Game, Move, Position, Turn } from "../engine/dropmerge.js" */

const BANNER_MS = 1800;

const columnButtons = () => all("#columns button");
const moveButtons = () => all("button[data-move]");

/**
 * @param {string} id
 * @param {string} text
 */
function write(id, text) {
  byId(id).textContent = text;
}

/** A line under the board, until the next move. @param {string} text */
export const say = (text) => announce(byId("message"), text);

/** For screen readers alone. @param {string} text */
export const speak = (text) => announce(byId("spoken"), text);

/** Stays until it is dismissed. @param {string} text */
export function warn(text) {
  const dismiss = make("button", "OK");
  const notice = byId("notices").appendChild(make("p", make("span", text), dismiss));
  dismiss.addEventListener("click", () => {
    notice.remove();
    focusBoard();
  });
}

export function focusBoard() {
  const card = byId("end");
  (card.hidden ? byId("board") : card).focus({ preventScroll: true });
}

/** What depends on the board alone. @param {Game} game */
export function showBoard({ position, target }) {
  const { game, columns, rows } = position;
  const name = `${TITLES[game]} ${sizeOf(position)}`;
  document.title = name;
  document.body.dataset.playing = game;
  write("title", TITLES[game]);
  write("target", String(target));
  for (const button of all("[data-game]")) {
    button.ariaPressed = String(button.dataset.game === game);
  }
  for (const [i, board] of boardsOf(game).entries()) {
    const button = all("#sizes button")[i];
    button.textContent = sizeOf(board);
    button.dataset.board = nameOf(board);
    button.ariaPressed = String(nameOf(board) === nameOf(position));
  }
  byId("board").ariaLabel = `Board of ${name}`;
  setStyle(byId("board"), { columns, rows });
  byId("cells").replaceChildren(...Array.from({ length: columns * rows }, () => make("i")));
  const buttons = Array.from({ length: game === "drop" ? columns : 0 }, () => make("button"));
  for (const [column, button] of buttons.entries()) button.dataset.move = String(column);
  byId("columns").replaceChildren(...buttons);
}

/**
 * @param {Game} game
 * @param {number} best
 */
export function showGame(game, best) {
  const { position, day } = game;
  write("score", grouped(game.score));
  write("best-name", day ? "Daily best" : "Best");
  write("best", grouped(best));
  write("moves", grouped(game.moveCount));
  write("number-name", day ? `Daily ${day}` : "Game");
  write("number", `#${game.seed}`);
  const figures = all("#strip dd:not(#points)").map((figure) => figure.textContent);
  setStyle(byId("strip"), { letters: figures.join("").length });
  byId("undo").ariaDisabled = String(!game.undosLeft || !game.moveCount);
  byId("hint").ariaDisabled = String(game.isOver);
  const legal = game.legalMoves.map(String);
  for (const button of moveButtons()) {
    button.ariaDisabled = String(!legal.includes(button.dataset.move ?? ""));
  }
  const cell = (/** @type {number} */ value) => make("td", String(value || "empty"));
  byId("table").replaceChildren(...position.board.map((row) => make("tr", ...row.map(cell))));
  byId("discard").classList.toggle("primary", mustDiscard(game));
  if (position.game === "drop") showHand(position, game.undosLeft);
  showHint(null);
}

/**
 * @param {Position} position
 * @param {number} undos
 */
function showHand(position, undos) {
  byId("held").replaceChildren(makeTile(position.now));
  byId("now").replaceChildren(makeTile(position.now));
  byId("next").replaceChildren(makeTile(position.next));
  write("undos", String(undos));
  write("discards", String(position.discardsLeft));
  for (const [column, button] of columnButtons().entries()) {
    const refuses = button.ariaDisabled === "true";
    button.textContent = refuses ? "Full" : String(column + 1);
    button.ariaLabel = `${columnInWords(position, column)}${refuses ? ", full" : ""}`;
  }
}

/** @param {number} aim */
export function showAim(aim) {
  setStyle(byId("held"), { aim });
  for (const [column, button] of columnButtons().entries()) {
    button.classList.toggle("aimed", column === aim);
  }
}

/** @param {Move | null} hinted */
export function showHint(hinted) {
  for (const button of moveButtons()) {
    button.classList.toggle("hinted", button.dataset.move === String(hinted));
  }
  if (hinted === null) delete byId("arrow").dataset.move;
  else byId("arrow").dataset.move = String(hinted);
  showThinking(false);
}

/** @param {boolean} isThinking */
export function showThinking(isThinking) {
  byId("hint").ariaBusy = String(isThinking);
}

/**
 * @param {boolean} isToday Whether the game at hand is today's daily.
 * @param {boolean} hasEarlier Whether another day's is unfinished.
 */
export function showDailies(isToday, hasEarlier) {
  byId("daily").ariaPressed = String(isToday);
  byId("earlier").hidden = !hasEarlier;
}

/** @param {Turn} turn */
export function showGains({ points }) {
  pop(all("#next .tile")[0], [0.4, 1]);
  pop(all("#held .tile")[0], [0, 0, 1]);
  if (!points) return;
  write("points", `+${grouped(points)}`);
  move(byId("points"), { opacity: [1, 1, 0], translate: ["0 8px", "0 0"] }, 700);
}

/** It only fades, so it suits reduced motion too. @param {string} text */
export function celebrate(text) {
  write("banner", text);
  byId("banner").animate({ opacity: [0, 1, 1, 0], offset: [0, 0.1, 0.8, 1] }, BANNER_MS);
}

/** @param {Move} refused */
export function shake(refused) {
  const isVertical = refused === "up" || refused === "down";
  const translate = [0, -4, 4, 0].map((step) => (isVertical ? `0 ${step}px` : `${step}px 0`));
  move(byId("board"), { translate }, 140);
}
