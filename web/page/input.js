/** Keys, clicks, taps and swipes, turned into what the session and the lobby do. */
import { showHelp } from "./dialogs.js";
import { byId } from "./dom.js";
import { ignoreSecondTaps } from "./double-taps.js";
import { focusBoard } from "./view.js";

/** @import { Move } from "../engine/dropmerge.js" */
/** @import { Lobby } from "./lobby.js" */
/** @import { Session } from "./session.js" */

/** @typedef {Record<string, (() => unknown) | undefined>} Actions */

const SWIPE_PIXELS = 24;
/** A click this soon after a pointer was lifted is that same press. */
const SAME_PRESS_MS = 500;

/** @type {Record<string, Move | undefined>} */
const SLIDES = {
  arrowup: "up",
  arrowright: "right",
  arrowdown: "down",
  arrowleft: "left",
  w: "up",
  d: "right",
  s: "down",
  a: "left",
};
const COLUMN_KEYS = ["12345", "asdfg"];
/** @type {Record<string, string | undefined>} */
const SHORTCUTS = { z: "undo", h: "hint", n: "new", b: "read", "?": "help" };

/** @param {Lobby} lobby */
export function listen(lobby) {
  const { session } = lobby;
  /** @type {Actions} */
  const actions = {
    undo: () => session.undo(),
    hint: () => session.hint(),
    new: () => lobby.startNew(),
    replay: () => lobby.replay(),
    daily: () => lobby.toggleDaily(),
    earlier: () => lobby.resumeEarlierDaily(),
    number: () => lobby.startNumbered(),
    link: () => session.copyLink(),
    download: () => session.download(),
    read: () => session.readBoard(),
    help: showHelp,
  };
  ignoreSecondTaps();
  listenToKeys(session, actions);
  listenToButtons(lobby, actions);
  listenToSwipes(session);
  listenToColumns(session);
}

/** On a keyboard with no Latin letters, a key counts by its place. @param {KeyboardEvent} event */
function keyName({ key, code }) {
  const place = /^(?:Key|Digit)(.)$/.exec(code);
  return (place && !/^[\w?]+$/.test(key) ? place[1] : key).toLowerCase();
}

/**
 * @param {Session} session
 * @param {Actions} actions
 */
function listenToKeys(session, actions) {
  /** @param {string} key */
  function moveFor(key) {
    const slide = SLIDES[key];
    if (session.slot.game === "2048") return slide && (() => session.play(slide));
    const column = Math.max(...COLUMN_KEYS.map((keys) => [...keys].indexOf(key)));
    if (column >= 0) return column < session.slot.columns ? () => session.play(column) : undefined;
    /** @type {Actions} */
    const others = {
      arrowleft: () => session.aimBy(-1),
      arrowright: () => session.aimBy(1),
      arrowdown: () => session.dropAimed(),
      enter: () => session.dropAimed(),
      x: () => session.play("discard"),
    };
    return others[key];
  }

  /**
   * Only sliding and aiming repeat while a key is held. Anything else, held a moment too long, would
   * fill a column or run through the undos.
   * @param {string} key
   */
  function repeats(key) {
    return session.slot.game === "2048" ? key in SLIDES : /^arrow(left|right)/.test(key);
  }

  addEventListener("keydown", (event) => {
    const key = keyName(event);
    if (event.repeat && key === "enter") event.preventDefault(); // It would press a button again.
    const isOnButton = event.target instanceof HTMLButtonElement;
    if (event.ctrlKey || event.metaKey || event.altKey || (key === "enter" && isOnButton)) return;
    const action = moveFor(key) ?? actions[SHORTCUTS[key] ?? ""];
    if (!action || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (event.repeat && !repeats(key)) return;
    // Or Enter, meant to drop the tile, would press the button that was last used.
    if (isOnButton) focusBoard();
    action();
  });
}

/**
 * @param {Lobby} lobby
 * @param {Actions} actions
 */
function listenToButtons(lobby, actions) {
  byId("app").addEventListener("click", ({ target, detail }) => {
    const button = target instanceof Element && target.closest("button");
    if (!button || button.closest("#columns")) return;
    const { action, move, game, board } = button.dataset;
    if (detail) focusBoard(); // After a pointer's click, the keys still play.
    if (action) actions[action]?.();
    else if (move) lobby.session.play(/** @type {Move} */ (move));
    else lobby.choose(game ?? board ?? "");
  });
}

/** A swipe plays as soon as it is long enough, and once. @param {Session} session */
function listenToSwipes(session) {
  /** @type {PointerEvent | null} */
  let start = null;
  byId("stage").addEventListener("pointerdown", (event) => {
    start = event.isPrimary && event.button === 0 && session.slot.game === "2048" ? event : null;
  });
  addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (start?.pointerId !== pointerId) return;
    const [across, down] = [clientX - start.clientX, clientY - start.clientY];
    if (Math.hypot(across, down) < SWIPE_PIXELS) return;
    start = null;
    if (Math.abs(across) > Math.abs(down)) session.play(across > 0 ? "right" : "left");
    else session.play(down > 0 ? "down" : "up");
  });
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => {
      start = null;
    });
  }
  // Chromium would take a swipe for a fling, and spend the next tap on stopping it.
  byId("stage").addEventListener(
    "touchmove",
    (event) => {
      if (event.touches.length === 1 && event.cancelable) event.preventDefault();
    },
    { passive: false },
  );
}

/** A pointer aims while it is over the board, and drops where it is lifted. @param {Session} session */
function listenToColumns(session) {
  const columns = byId("columns");
  let isPressed = false;
  let liftedAt = -Infinity;

  /** @param {PointerEvent} event */
  function columnUnder({ clientX, clientY }) {
    const { left, right, top, bottom, width } = columns.getBoundingClientRect();
    const isInside = clientX >= left && clientX < right && clientY >= top && clientY < bottom;
    return isInside ? Math.floor(((clientX - left) / width) * session.slot.columns) : null;
  }

  /** @param {PointerEvent} event */
  function aim(event) {
    const column = columnUnder(event);
    if (column !== null) session.aimAt(column);
  }

  columns.addEventListener("pointermove", aim);
  columns.addEventListener("pointerdown", (event) => {
    isPressed = event.isPrimary && event.button === 0;
    aim(event);
  });
  addEventListener("pointerup", (event) => {
    if (!isPressed) return;
    isPressed = false;
    liftedAt = event.timeStamp;
    const column = columnUnder(event);
    if (column !== null) session.play(column);
  });
  addEventListener("pointercancel", () => {
    isPressed = false;
  });
  // A keyboard or a screen reader clicks without a pointer.
  columns.addEventListener("click", ({ target, detail, timeStamp }) => {
    if (detail) focusBoard();
    if (detail && timeStamp - liftedAt < SAME_PRESS_MS) return;
    if (target instanceof HTMLButtonElement) session.play(Number(target.dataset.move));
  });
}
