/** Asks the worker for hints. Only the latest question gets an answer. */

/** @import { Position } from "../engine/dropmerge.js" */
/** @import { Answer, News, Reply } from "./hint-worker.js" */

/** @typedef {{stage: News["stage"] | "stalled", megabytes: number}} Progress */

/**
 * @typedef {object} Listener
 * @property {(progress: Progress) => void} waiting Hears of each change, once the answer is late.
 * @property {(answer: Answer | null) => void} answered Null if no hint can be had.
 */

/** A hint that comes sooner needs no word, and a screen reader could not follow more news. */
const REPORT_EVERY_MS = 500;
/** After this long with nothing arriving, asking again starts afresh. */
const STALL_MS = 3000;

export class Hinter {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Listener | undefined} */
  #listener;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #reporter;
  /** @type {News} */
  #news = { stage: "fetching", bytes: 0 };
  #heardAt = 0;
  #id = 0;

  /**
   * @param {Position} position
   * @param {Listener} listener
   */
  ask(position, listener) {
    if (this.#listener) {
      if (this.#progress.stage !== "stalled") return; // The same question is on its way.
      this.#stop();
      this.forget();
    }
    this.#listener = listener;
    this.#hear({ stage: "fetching", bytes: 0 });
    this.#worker ??= this.#start();
    this.#worker.postMessage({ id: ++this.#id, position });
    let reported = "";
    this.#reporter = setInterval(() => {
      const progress = this.#progress;
      if (JSON.stringify(progress) !== reported) listener.waiting(progress);
      reported = JSON.stringify(progress);
    }, REPORT_EVERY_MS);
  }

  /** The position has changed, so an answer on its way would be wrong. Its download goes on. */
  forget() {
    this.#listener = undefined;
    clearInterval(this.#reporter);
  }

  /** @returns {Progress} */
  get #progress() {
    const { stage, bytes } = this.#news;
    const isStalled = stage === "fetching" && performance.now() - this.#heardAt > STALL_MS;
    return { stage: isStalled ? "stalled" : stage, megabytes: Math.floor(bytes / 1e6) };
  }

  /** @param {News} news */
  #hear(news) {
    this.#news = news;
    this.#heardAt = performance.now();
  }

  #start() {
    // Chromium would queue a retry behind the request that hangs, if it had the same address.
    const script = `hint-worker.js${this.#id ? `?retry=${this.#id}` : ""}`;
    const worker = new Worker(new URL(script, import.meta.url), { type: "module" });
    /** @param {MessageEvent<Reply>} event */
    worker.onmessage = ({ data }) => {
      if (data.id !== this.#id) return;
      if ("news" in data) this.#hear(data.news);
      else this.#finish(data.answer);
    };
    worker.onerror = () => worker === this.#worker && this.#finish(null);
    return worker;
  }

  /** Ends the worker's downloads too. The next question gets a new worker. */
  #stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  /** @param {Answer | null} answer */
  #finish(answer) {
    if (!answer) this.#stop();
    this.#listener?.answered(answer);
    this.forget();
  }
}
