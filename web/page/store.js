/** The browser's `localStorage`, made safe to use where it is full, forbidden or damaged. */

export class Store {
  #warn;
  /** What the browser would not take, so that it lasts at least this visit. */
  #unsaved = /** @type {Map<string, string | null>} */ (new Map());
  /** Keys whose text could not be moved, and so is left where it is. */
  #frozen = /** @type {Set<string>} */ (new Set());
  #hasWarned = false;

  /** @param {(text: string) => void} warn */
  constructor(warn) {
    this.#warn = warn;
  }

  keys() {
    const keys = new Set(this.#unsaved.keys());
    try {
      for (const key of Object.keys(localStorage)) keys.add(key);
    } catch {
      // The first write tells the player.
    }
    return [...keys];
  }

  /** @param {string} key */
  read(key) {
    if (this.#unsaved.has(key)) return this.#unsaved.get(key) ?? null;
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  }

  /**
   * Text that cannot be read is set aside, never overwritten.
   * @template Value
   * @param {string} key
   * @param {string} what
   * @param {(text: string) => Value} parse
   */
  parse(key, what, parse) {
    const text = this.read(key);
    try {
      return text === null ? null : parse(text);
    } catch (error) {
      this.setAside(key);
      const { message } = /** @type {Error} */ (error);
      this.#warn(`The stored ${what} could not be read (${message}), so it was set aside.`);
      return null;
    }
  }

  /**
   * False if the browser refuses.
   * @param {string} key
   * @param {string | null} text Null removes the key.
   */
  write(key, text) {
    this.#unsaved.set(key, text);
    if (this.#frozen.has(key)) return false;
    try {
      if (text === null) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
      return this.#unsaved.delete(key);
    } catch {
      if (!this.#hasWarned) {
        this.#warn("This browser cannot save your games. They last until you leave the page.");
      }
      this.#hasWarned = true;
      return false;
    }
  }

  /**
   * @param {string} source
   * @param {string} target
   */
  move(source, target) {
    const isMoved = this.write(target, this.read(source));
    if (!isMoved) this.#frozen.add(source);
    this.write(source, null);
  }

  /** @param {string} key */
  setAside(key) {
    this.move(key, `${key}:set-aside:${Date.now()}`);
  }
}
