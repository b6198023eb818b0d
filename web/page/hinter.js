/** Asks the worker for hints. Only the latest question gets an answer. */

/** @import { Position } from "../engine/dropmerge.js" */
/** @import { Answer, Reply } from "./hint-worker.js" */

/**
 * @typedef {object} Listener
 * @property {(bytes: number) => void} fetching How much of the evaluator has arrived.
 * @property {(answer: Answer | null) => void} answered Null if no hint can be had.
 */

export class Hinter {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Listener | undefined} */
  #listener;
  #id = 0;

  /**
   * @param {Position} position
   * @param {Listener} listener
   */
  ask(position, listener) {
    this.#listener = listener;
    this.#worker ??= this.#start();
    this.#worker.postMessage({ id: ++this.#id, position });
  }

  /** The position has changed, so an answer on its way would be wrong. */
  forget() {
    this.#listener = undefined;
  }

  #start() {
    const worker = new Worker(new URL("hint-worker.js", import.meta.url), { type: "module" });
    /** @param {MessageEvent<Reply>} event */
    worker.onmessage = ({ data }) => {
      if ("fetched" in data) this.#listener?.fetching(data.fetched);
      else if (data.id === this.#id || !data.answer) this.#finish(data.answer);
    };
    worker.onerror = () => this.#finish(null);
    return worker;
  }

  /** After a failure, the next question gets a new worker. @param {Answer | null} answer */
  #finish(answer) {
    if (!answer) {
      this.#worker?.terminate();
      this.#worker = undefined;
    }
    this.#listener?.answered(answer);
    this.forget();
  }
}
