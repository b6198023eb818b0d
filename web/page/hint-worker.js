/** Works out hints off the page's thread. It unpacks one board's evaluator, as each is large. */
import { loadEngine } from "../engine/dropmerge.js";
import { advise } from "./advice.js";
import { nameOf } from "./boards.js";
import { download, reject } from "./downloads.js";

/** @import { Engine, Evaluator, Position } from "../engine/dropmerge.js" */
/** @import { Advice } from "./advice.js" */

/** @typedef {{id: number, position: Position}} Question */
/** @typedef {{hint: Advice | null, trained: boolean}} Answer */
/** @typedef {{stage: "fetching" | "thinking", bytes: number}} News */
/** @typedef {{id: number} & ({news: News} | {answer: Answer | null})} Reply Null on failure. */

const WASM = "../engine/dropmerge.wasm";

/** @param {Reply} reply */
const send = (reply) => postMessage(reply);

/** @param {Position} position */
const evaluatorPath = (position) => `../evaluators/${nameOf(position)}.dmev`;

/** Only this question is worth an answer, or news of its download. @type {Question} */
let latest;

/** @type {{file: ArrayBuffer | null, engine: Engine, evaluator?: Evaluator} | undefined} */
let adviser;

/**
 * An engine with the file's evaluator, or with the compact one if the file is of no use.
 * @param {Position} position
 * @param {ArrayBuffer} wasm
 * @param {ArrayBuffer | null} file
 */
async function prepare(position, wasm, file) {
  const engine = await loadEngine(wasm);
  if (!file) return { file, engine };
  try {
    const evaluator = engine.loadEvaluator(file);
    engine.hint(position, { evaluator, depth: 1 }); // Throws if the file is another board's.
    return { file, engine, evaluator };
  } catch {
    reject(evaluatorPath(position));
    return { file, engine };
  }
}

/** @param {Question} question */
async function answer(question) {
  const { id, position } = question;
  const path = evaluatorPath(position);
  const count = (/** @type {number} */ bytes) => {
    if (path !== evaluatorPath(latest.position)) return;
    send({ id: latest.id, news: { stage: "fetching", bytes } });
  };
  const [wasm, file] = await Promise.all([download(WASM), download(path, count).catch(() => null)]);
  if (question !== latest) return;
  send({ id, news: { stage: "thinking", bytes: 0 } });
  if (adviser?.file !== file) {
    adviser = undefined; // Frees the last board's evaluator before the next is unpacked.
    adviser = await prepare(position, wasm, file);
  }
  const { engine, evaluator } = adviser;
  send({ id, answer: { hint: advise(engine, position, evaluator), trained: !!evaluator } });
}

/** @param {MessageEvent<Question>} event */
self.onmessage = ({ data: question }) => {
  latest = question;
  answer(question).catch(() => send({ id: question.id, answer: null }));
};
