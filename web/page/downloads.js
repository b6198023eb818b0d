/** The hint's files. Each is fetched once, unless that fails: then the next call tries again. */

const GIVE_UP_MS = 10_000;

/** @type {Map<string, Promise<ArrayBuffer>>} */
const downloads = new Map();
/** Paths for which the browser's cache may hold a wrong file. @type {Set<string>} */
const rejected = new Set();

/**
 * @param {string} path From this folder.
 * @param {(bytes: number) => void} [count] Hears how much has arrived, if this call starts it.
 */
export function download(path, count = () => {}) {
  let file = downloads.get(path);
  if (!file) {
    file = fetchBytes(path, count);
    file.catch(() => reject(path));
    downloads.set(path, file);
  }
  return file;
}

/** What arrived is of no use. @param {string} path */
export function reject(path) {
  downloads.delete(path);
  rejected.add(path);
}

/**
 * Gives up on a download that stalls, but not on one that is merely slow.
 * @param {string} path
 * @param {(bytes: number) => void} count
 */
async function fetchBytes(path, count) {
  const aborter = new AbortController();
  const watch = () => setTimeout(() => aborter.abort(), GIVE_UP_MS);
  let watchdog = watch();
  try {
    const cache = rejected.has(path) ? "reload" : "default";
    const response = await fetch(new URL(path, import.meta.url), { signal: aborter.signal, cache });
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    let bytes = 0;
    const counter = new TransformStream({
      transform(chunk, onward) {
        clearTimeout(watchdog);
        watchdog = watch();
        bytes += chunk.length;
        count(bytes);
        onward.enqueue(chunk);
      },
    });
    return await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  } finally {
    clearTimeout(watchdog);
  }
}
