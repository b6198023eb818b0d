/** The questions that the page asks, and the help. */
import { announce, byId, make } from "./dom.js";
import { readGameNumber } from "./link.js";
import { focusBoard } from "./view.js";
import { standing } from "./words.js";

/** @import { Game } from "../engine/dropmerge.js" */

/** @param {string} id */
const dialogOf = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/**
 * The value of the button that closed it, which is empty if the player cancelled.
 * @param {string} id
 * @returns {Promise<string>}
 */
function open(id) {
  const dialog = dialogOf(id);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      focusBoard();
      resolve(dialog.returnValue);
    };
  });
}

export const showHelp = () => open("help");

/**
 * @param {string} question
 * @param {string} detail
 */
export async function confirm(question, detail) {
  byId("confirm-title").textContent = question;
  byId("confirm-text").textContent = detail;
  byId("confirm").onkeydown = ({ key }) => {
    if (key.toLowerCase() === "y") dialogOf("confirm").close("yes");
  };
  return (await open("confirm")) === "yes";
}

/** The day of the one picked, or empty if the player cancels. @param {Game[]} dailies */
export function pickDaily(dailies) {
  const buttons = dailies.map((game) =>
    Object.assign(make("button", `${game.day}: ${standing(game)}`), { value: game.day }),
  );
  byId("dailies").replaceChildren(...buttons);
  return open("pick-daily");
}

/** Null if the player cancels. */
export async function askGameNumber() {
  const field = /** @type {HTMLInputElement} */ (byId("typed"));
  field.value = byId("typed-fault").textContent = "";
  byId("cancel-number").onclick = () => dialogOf("ask-number").close();
  byId("ask-number").onsubmit = (event) => {
    try {
      readGameNumber(field.value);
    } catch (error) {
      event.preventDefault();
      announce(byId("typed-fault"), /** @type {Error} */ (error).message);
    }
  };
  return (await open("ask-number")) ? readGameNumber(field.value) : null;
}
