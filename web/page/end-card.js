/** The card that takes the place of the controls when a game is over. */
import { byId } from "./dom.js";
import { focusBoard, say } from "./view.js";
import { endTitle, lastWord, resultInWords } from "./words.js";

/** @import { Game } from "../engine/dropmerge.js" */

/** Time to see the last move. */
const DELAY_MS = 700;
/** The buttons appear under a finger that may still be playing, so they wait for it to pause. */
const PAUSE_MS = 700;

const card = byId("end");

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

function awaitPause() {
  clearTimeout(timer);
  card.classList.add("waiting");
  timer = setTimeout(() => card.classList.remove("waiting"), PAUSE_MS);
}

addEventListener("pointerdown", () => card.classList.contains("waiting") && awaitPause(), {
  capture: true,
});

/**
 * @param {Game} game
 * @param {number} toBeat The best score before this game.
 */
export function showEnd(game, toBeat) {
  timer = setTimeout(() => {
    const canUndo = game.undosLeft > 0 && game.moveCount > 0;
    byId("end-title").textContent = endTitle(game, toBeat);
    byId("end-text").textContent = resultInWords(game);
    byId("end-undo").hidden = !canUndo;
    say(lastWord(game, canUndo));
    card.hidden = false;
    awaitPause();
    focusBoard();
  }, DELAY_MS);
}

export function hideEnd() {
  const hadFocus = card.contains(document.activeElement);
  clearTimeout(timer);
  card.classList.remove("waiting");
  card.hidden = true;
  if (hadFocus) focusBoard();
}
