/** Chooses the game to play: by board, number, day or link. It ends none in progress unasked. */
import { classicBoard, nameOf, newGame } from "./boards.js";
import { askGameNumber, confirm, pickDaily } from "./dialogs.js";
import { forgetLink, nameMeant, readLink } from "./link.js";
import { Session } from "./session.js";
import { Shelf } from "./shelf.js";
import { isInProgress, slotNamed, slotOf } from "./slots.js";
import * as view from "./view.js";
import * as words from "./words.js";

/** @import { Engine, Game } from "../engine/dropmerge.js" */
/** @import { Slot } from "./slots.js" */

export class Lobby {
  #engine;
  #shelf;
  /** The slot last played of each game. @type {Record<Slot["game"], Slot>} */
  #lastSlots = { 2048: classicBoard("2048"), drop: classicBoard("drop") };
  /** The date when a game was last opened. */
  #openedOn = "";

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    this.#shelf = new Shelf(engine, view.warn);
    const slot = this.#shelf.lastSlot() ?? classicBoard("2048");
    this.#lastSlots[slot.game] = slot;
    this.session = new Session(this.#shelf, this.#revisit(slot));
    // A phone keeps a tab open overnight.
    document.addEventListener("visibilitychange", () => {
      const { day, moveCount } = this.session.game;
      if (day === this.#openedOn && day !== this.#today && !moveCount) this.toggleDaily();
    });
  }

  /** The ordinary slot of the board at hand. */
  get #board() {
    return { ...this.session.slot, day: null };
  }

  get #today() {
    return String(this.#engine.daily().day);
  }

  /** Opens the game that a link names, or else the last one played. @param {URLSearchParams} query */
  async begin(query) {
    let link = null;
    try {
      link = readLink(this.#engine, query);
    } catch (error) {
      view.warn(`That link opens no game. ${/** @type {Error} */ (error).message}`);
    }
    if (!link) {
      this.choose(nameMeant(query) ?? this.session.slot.game);
      return;
    }
    const { slot, seed } = link;
    const game = this.#resume(slot);
    this.#present(game);
    if (seed !== undefined && seed !== game.seed) await this.#startNumber(seed);
    // Until now a reload asks the question again. Only its link brings back another day's
    // untouched daily, so that one stays.
    if (!game.day || game.day === this.#today || game.moveCount) forgetLink();
  }

  /** @param {string} name A game's, or a board's such as "drop-4x6". */
  choose(name) {
    const game = name === nameOf(this.#board) ? this.#board.game : name;
    const slot = game === "2048" || game === "drop" ? this.#lastSlots[game] : slotNamed(name);
    if (slot) this.#open(this.#revisit(slot));
  }

  startNew() {
    return this.#start(newGame(this.#engine, this.#board), "Start a new game?");
  }

  async startNumbered() {
    const seed = await askGameNumber();
    if (seed !== null) await this.#startNumber(seed);
  }

  replay() {
    const { game } = this.session;
    game.restart();
    this.#open(game);
  }

  /** Goes to today's daily, or from it back to the board's ordinary game. */
  toggleDaily() {
    const day = this.session.game.day === this.#today ? null : this.#today;
    this.#open(this.#resume({ ...this.#board, day }));
  }

  async resumeEarlierDaily() {
    const day = await pickDaily([...this.#earlierDailies()]);
    if (day) this.#open(this.#resume({ ...this.#board, day }));
  }

  /** The unfinished dailies on this board, but for today's and the one at hand. */
  *#earlierDailies() {
    const skipped = [this.#today, this.session.game.day];
    for (const game of this.#shelf.dailies(this.#board)) {
      if (isInProgress(game) && !skipped.includes(game.day)) yield game;
    }
  }

  /** A slot's game, which is a new one if it has none. @param {Slot} slot */
  #resume(slot) {
    const { day } = slot;
    const kept = this.#shelf.game(slot);
    return kept ?? (day ? this.#engine.daily({ ...slot, day }) : newGame(this.#engine, slot));
  }

  /** As `#resume`, but a daily with no move made gives way to today's. @param {Slot} slot */
  #revisit(slot) {
    if (!slot.day) return this.#resume(slot);
    const kept = this.#shelf.game(slot);
    return kept?.moveCount ? kept : this.#resume({ ...slot, day: this.#today });
  }

  /** @param {number} seed */
  #startNumber(seed) {
    return this.#start(newGame(this.#engine, this.#board, seed), `Start game #${seed}?`);
  }

  /**
   * Puts a game in its slot, with the player's leave if that ends another.
   * @param {Game} game
   * @param {string} question
   */
  async #start(game, question) {
    const slot = slotOf(game);
    let atStake = this.#resume(slot);
    let hasChanged = false;
    while (isInProgress(atStake)) {
      const isInView = !this.session.game.day;
      if (!(await confirm(question, words.stake(atStake, { isInView, hasChanged })))) {
        // After a finished daily, the game to keep playing is the ordinary one.
        if (!isInView && this.session.game.isOver) this.#open(this.#resume(slot));
        return;
      }
      // The leave was for the game as it stood. Another tab may have played since.
      const given = atStake.dumps();
      atStake = this.#resume(slot);
      hasChanged = atStake.dumps() !== given;
      if (!hasChanged) break;
    }
    this.#open(game);
  }

  /** The player has chosen this game, so a reload must resume it, and not a link's. @param {Game} game */
  #open(game) {
    forgetLink();
    this.#present(game);
  }

  /** @param {Game} game */
  #present(game) {
    const slot = slotOf(game);
    const left = this.session.game;
    this.#lastSlots[slot.game] = slot;
    this.#openedOn = this.#today;
    const isToday = game.day === this.#today;
    if (isToday) this.#shelf.clearPastDailies(slot, this.#today);
    this.session.open(game, words.greeting(game, left, this.#today));
    view.showDailies(isToday, !this.#earlierDailies().next().done);
  }
}
