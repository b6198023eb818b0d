/** The questions that the page asks, and the help. */
import { byId } from "./dom.js";
import { readGameNumber } from "./link.js";
import { focusBoard } from "./view.js";

/** @param {string} id */
const dialogOf = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/**
 * True if the player said yes.
 * @param {string} id
 * @returns {Promise<boolean>}
 */
function open(id) {
  const dialog = dialogOf(id);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      focusBoard();
      resolve(dialog.returnValue === "yes");
    };
  });
}

export const showHelp = () => open("help");

/**
 * @param {string} question
 * @param {string} detail
 */
export function confirm(question, detail) {
  byId("confirm-title").textContent = question;
  byId("confirm-text").textContent = detail;
  byId("confirm").onkeydown = ({ key }) => {
    if (key.toLowerCase() === "y") dialogOf("confirm").close("yes");
  };
  return open("confirm");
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
      byId("typed-fault").textContent = /** @type {Error} */ (error).message;
    }
  };
  return (await open("ask-number")) ? readGameNumber(field.value) : null;
}
