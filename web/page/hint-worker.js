/** Works out hints off the page's thread. It holds one board's evaluator, as each is large. */
import { loadEngine } from "../engine/dropmerge.js";
import { nameOf } from "./boards.js";

/** @import { Hint, Position } from "../engine/dropmerge.js" */

/** @typedef {{id: number, position: Position}} Question */
/** @typedef {{hint: Hint | null, trained: boolean}} Answer */
/** @typedef {{fetched: number} | {id: number, answer: Answer | null}} Reply Null on failure. */

const STALL_MS = 10_000;
const RETRY_MS = 60_000;

/** @param {Reply} reply */
const send = (reply) => postMessage(reply);

/** Gives up on a download that stalls, but not on one that is merely slow. @param {string} name */
async function fetchEvaluator(name) {
  const download = new AbortController();
  const watch = () => setTimeout(() => download.abort(), STALL_MS);
  let watchdog = watch();
  try {
    const url = new URL(`../evaluators/${name}.dmev`, import.meta.url);
    const response = await fetch(url, { signal: download.signal });
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    let fetched = 0;
    const counter = new TransformStream({
      transform(chunk, onward) {
        clearTimeout(watchdog);
        watchdog = watch();
        fetched += chunk.length;
        send({ fetched });
        onward.enqueue(chunk);
      },
    });
    return await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  } finally {
    clearTimeout(watchdog);
  }
}

/** One board's engine. Without an evaluator it hints with the compact one, until it expires. */
class Adviser {
  expires = Infinity;

  /** @param {Position} position */
  constructor(position) {
    this.name = nameOf(position);
    this.ready = this.prepare(position);
  }

  /** @param {Position} position */
  async prepare(position) {
    const engine = await loadEngine();
    try {
      const evaluator = engine.loadEvaluator(await fetchEvaluator(this.name));
      engine.hint(position, { evaluator, depth: 1 }); // Throws if the file is another board's.
      return { engine, evaluator };
    } catch {
      this.expires = Date.now() + RETRY_MS;
      return { engine, evaluator: undefined };
    }
  }
}

/** @type {Adviser | undefined} */
let adviser;

/** @param {MessageEvent<Question>} event */
self.onmessage = async ({ data: { id, position } }) => {
  try {
    if (adviser?.name !== nameOf(position) || adviser.expires < Date.now()) {
      adviser = new Adviser(position);
    }
    const { engine, evaluator } = await adviser.ready;
    send({ id, answer: { hint: engine.hint(position, { evaluator }), trained: !!evaluator } });
  } catch {
    send({ id, answer: null });
  }
};
