/** The game being played, and all that a player can do with it. The engine holds every rule. */
import { BOARDS, classicBoard, nameOf, newGame } from "./boards.js";
import { askGameNumber, confirm } from "./dialogs.js";
import { Hinter } from "./hinter.js";
import { linkTo, readLink } from "./link.js";
import { Shelf } from "./shelf.js";
import { animateTurn, drawTiles } from "./tiles.js";
import * as view from "./view.js";
import * as words from "./words.js";

/** @import { Engine, Game, Move, Turn } from "../engine/dropmerge.js" */
/** @import { Board } from "./boards.js" */
/** @import { Answer } from "./hint-worker.js" */

/** Time to see the last move, and for a hurried finger to stop before buttons appear under it. */
const END_DELAY_MS = 700;

export class Session {
  #engine;
  #shelf;
  #hinter = new Hinter();
  #game;
  #aim = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #ending;
  /** The board last played of each game. */
  #boards = { 2048: classicBoard("2048"), drop: classicBoard("drop") };

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    this.#shelf = new Shelf(engine, view.warn);
    this.#game = this.#resume(this.#shelf.lastBoard() ?? classicBoard("2048"));
    this.#shelf.watch((board) => {
      // Following the other tab means that this one never writes an older game over a newer.
      if (nameOf(board) === nameOf(this.board)) this.#show(this.#resume(board));
    });
  }

  /** @returns {Board} */
  get board() {
    const { game, columns, rows } = this.#game.position;
    return { game, columns, rows };
  }

  /** Opens the game that a link names, or else the last one played. @param {URLSearchParams} query */
  async begin(query) {
    let link = null;
    try {
      link = readLink(this.#engine, query);
    } catch (error) {
      view.warn(`That link opens no game. ${/** @type {Error} */ (error).message}`);
    }
    this.#open(link ? this.#resume(link.board) : this.#game);
    if (link?.game) await this.#switchTo(link.game);
  }

  /** @param {string} name A game's, or a board's such as "drop-4x6". */
  choose(name) {
    const board =
      name === "2048" || name === "drop"
        ? this.#boards[name]
        : BOARDS.find((each) => nameOf(each) === name);
    if (board) this.#open(this.#resume(board));
  }

  /** @param {Move} move */
  play(move) {
    const game = this.#game;
    const { position: before, isWon: wasWon } = game;
    if (game.isOver) return;
    if (typeof move === "number") this.aimAt(move);
    if (!game.play(move)) {
      view.say(words.refusal(move, before));
      view.shake(move);
      return;
    }
    const turn = /** @type {Turn} */ (game.lastTurn);
    this.#shelf.keep(game);
    this.#refresh();
    animateTurn(before, turn, game.position);
    view.showGains(turn);
    view.speak(words.turnInWords(turn, game.position));
    if (turn.earnedDiscard) view.say(`${game.maxTile}! You earned a Discard.`);
    if (game.isWon && !wasWon) {
      view.say(`You made ${game.target} and won! Play on for a higher score.`);
      view.celebrate(`${game.target}! You win`);
    }
  }

  /** @param {number} column */
  aimAt(column) {
    this.#aim = Math.max(0, Math.min(column, this.board.columns - 1));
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
    if (!game.undo()) {
      view.say(game.moveCount ? "No Undo is left." : "There is no move to undo.");
      return;
    }
    this.#shelf.keep(game);
    this.#refresh();
    drawTiles(game.position);
    view.speak(`Undone. ${words.boardInWords(game)}`);
  }

  hint() {
    if (this.#game.isOver) return;
    view.showThinking(true);
    this.#hinter.ask(this.#game.position, {
      fetching: (bytes) => view.showFetched(bytes),
      answered: (answer) => this.#showHint(answer),
    });
  }

  readBoard() {
    view.speak(words.boardInWords(this.#game));
  }

  startNew() {
    return this.#replace(newGame(this.#engine, this.board), "Start a new game?");
  }

  startDaily() {
    return this.#switchTo(this.#engine.daily(this.board));
  }

  async startNumbered() {
    const seed = await askGameNumber();
    if (seed === null) return;
    await this.#replace(newGame(this.#engine, this.board, seed), `Start game #${seed}?`);
  }

  replay() {
    this.#game.restart();
    this.#open(this.#game);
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
    anchor.download = `${nameOf(this.board)}-${game.day ?? game.seed}.json`;
    anchor.href = `data:application/json,${encodeURIComponent(game.dumps())}`;
    anchor.click();
    view.say(`To review it: dropmerge review ${anchor.download}`);
  }

  /** @param {Board} board */
  #resume(board) {
    return this.#shelf.game(board) ?? newGame(this.#engine, board);
  }

  /** Goes on with the game at hand if it is that same game. @param {Game} game */
  async #switchTo(game) {
    const name = game.day ? `the daily game of ${game.day}` : `game #${game.seed}`;
    if (game.seed !== this.#game.seed || game.day !== this.#game.day) {
      await this.#replace(game, `Start ${name}?`);
    } else if (!this.#game.isOver) {
      view.say(`You are playing ${name}.`);
    }
  }

  /**
   * @param {Game} game
   * @param {string} question
   */
  async #replace(game, question) {
    const { moveCount, score, isOver } = this.#game;
    const stake = `${words.counted(score, "point")} in ${words.counted(moveCount, "move")}`;
    if (!moveCount || isOver || (await confirm(question, `This ends your game of ${stake}.`))) {
      this.#open(game);
    }
  }

  /** @param {Game} game */
  #open(game) {
    this.#shelf.keep(game);
    this.#show(game);
    view.speak(`Game ${game.seed}. ${words.boardInWords(game)}`);
    if (!game.moveCount) view.say(words.firstStep(game));
  }

  /** @param {Game} game */
  #show(game) {
    this.#game = game;
    this.#boards[this.board.game] = this.board;
    view.showBoard(game);
    drawTiles(game.position);
    this.aimAt(this.#aim);
    this.#refresh();
  }

  #refresh() {
    const game = this.#game;
    const best = this.#shelf.best(game);
    this.#hinter.forget();
    clearTimeout(this.#ending);
    view.hideEnd();
    view.say("");
    view.showGame(game, best);
    if (game.isOver) this.#ending = setTimeout(view.showEnd, END_DELAY_MS, game, best);
  }

  /** @param {Answer | null} answer */
  #showHint(answer) {
    view.showHint(answer?.hint?.move ?? null);
    if (!answer?.hint) {
      view.say("The hint could not start. Check the connection, and try again.");
      return;
    }
    const { move } = answer.hint;
    if (typeof move === "number") this.aimAt(move);
    const caveat = " The trained evaluator could not be fetched, so the compact one chose this.";
    view.say(`Hint: ${words.advice(move)}.${answer.trained ? "" : caveat}`);
  }
}
