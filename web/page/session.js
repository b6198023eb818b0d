/** The game on the screen, and all that a player can do with it. The engine holds every rule. */
import { nameOf } from "./boards.js";
import { hideEnd, showEnd } from "./end-card.js";
import { Hinter } from "./hinter.js";
import { linkTo } from "./link.js";
import { slotOf } from "./slots.js";
import { animateTurn, drawTiles } from "./tiles.js";
import * as view from "./view.js";
import * as words from "./words.js";

/** @import { Game, Move, Turn } from "../engine/dropmerge.js" */
/** @import { Answer } from "./hint-worker.js" */
/** @import { Shelf } from "./shelf.js" */

export class Session {
  #shelf;
  #game;
  #hinter = new Hinter();
  #aim = 0;

  /**
   * @param {Shelf} shelf
   * @param {Game} game It is shown once it is opened.
   */
  constructor(shelf, game) {
    this.#shelf = shelf;
    this.#game = game;
    // Following another tab means that this one never writes an older game over a newer.
    shelf.watch(
      () => this.slot,
      (newer) => this.#show(newer),
    );
  }

  get game() {
    return this.#game;
  }

  get slot() {
    return slotOf(this.#game);
  }

  /**
   * @param {Game} game
   * @param {string} greeting
   */
  open(game, greeting) {
    this.#shelf.keep(game);
    this.#show(game, greeting);
    view.speak(`Game ${game.seed}. ${words.boardInWords(game)}`);
  }

  /** @param {Move} move */
  play(move) {
    const game = this.#game;
    const { position: before, isWon: wasWon } = game;
    if (game.isOver) return;
    if (typeof move === "number") this.aimAt(move);
    if (!game.play(move)) {
      view.say(words.refusal(move, game));
      view.shake(move);
      return;
    }
    const turn = /** @type {Turn} */ (game.lastTurn);
    const hasWon = game.isWon && !wasWon;
    this.#shelf.keep(game);
    this.#refresh(words.achievement(turn, game, hasWon));
    animateTurn(before, turn, game.position);
    view.showGains(turn);
    view.speak(words.turnInWords(turn, game.position));
    if (hasWon) view.celebrate(`${game.target}! You win`);
  }

  /** @param {number} column */
  aimAt(column) {
    this.#aim = Math.max(0, Math.min(column, this.slot.columns - 1));
    view.showAim(this.#aim);
  }

  /** @param {number} step */
  aimBy(step) {
    this.aimAt(this.#aim + step);
    view.speak(words.columnInWords(this.#game.position, this.#aim));
  }

  dropAimed() {
    this.play(this.#aim);
  }

  undo() {
    const game = this.#game;
    const { score } = game;
    if (!game.undo()) {
      view.say(game.moveCount ? "No Undo is left." : "There is no move to undo.");
      return;
    }
    this.#shelf.keepUndone(game, score);
    this.#refresh();
    drawTiles(game.position);
    view.speak(`Undone. ${words.boardInWords(game)}`);
  }

  hint() {
    if (this.#game.isOver) return;
    view.showThinking(true);
    this.#hinter.ask(this.#game.position, {
      waiting: (progress) => view.say(words.delay(progress)),
      answered: (answer) => this.#showHint(answer),
    });
  }

  readBoard() {
    view.speak(words.boardInWords(this.#game));
  }

  async copyLink() {
    const link = linkTo(this.#game);
    try {
      await navigator.clipboard.writeText(link);
      view.say("Link copied. It opens this game from its start.");
    } catch {
      view.say(link);
    }
  }

  download() {
    const game = this.#game;
    const anchor = document.createElement("a");
    anchor.download = `${nameOf(this.slot)}-${game.day ?? game.seed}.json`;
    anchor.href = `data:application/json,${encodeURIComponent(game.dumps())}`;
    anchor.click();
    view.say(words.downloaded(game, anchor.download));
  }

  /** @param {Game} game */
  #show(game, news = "") {
    this.#game = game;
    view.showBoard(game);
    drawTiles(game.position);
    this.aimAt(this.#aim);
    this.#refresh(news);
  }

  #refresh(news = "") {
    const game = this.#game;
    this.#hinter.forget();
    hideEnd();
    view.showGame(game, this.#shelf.best(game));
    view.say(words.sentences(news, words.forcedDiscard(game)));
    if (game.isOver) showEnd(game, this.#shelf.toBeat(game));
  }

  /** @param {Answer | null} answer */
  #showHint(answer) {
    const move = answer?.hint?.move ?? null;
    view.showHint(move);
    if (typeof move === "number") this.aimAt(move);
    view.say(words.hintInWords(answer));
  }
}
