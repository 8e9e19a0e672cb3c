// Where the browser holds a draft until the server has it.
//
// Computers are shared. So a stranger's text lasts only as long as its tab, and an account's is offered to nobody else,
// and is deleted when it logs out or another account comes.

import { ifAllowed } from "../editing/storage.js";

/** @typedef {{source: string, revision: number}} Draft */

const PREFIX = "draft ";

/**
 * @param {Storage} storage
 * @param {string} prefix
 */
const keysOf = (storage, prefix) => Object.keys(storage).filter((key) => key.startsWith(prefix)).sort();

/** @param {number | string} userId */
export function forgetOthersDrafts(userId) {
  ifAllowed(() => {
    for (const key of keysOf(localStorage, PREFIX)) if (!key.startsWith(`${PREFIX}${userId} `)) localStorage.removeItem(key);
  });
}

export function forgetDrafts() {
  ifAllowed(() => [localStorage, sessionStorage].forEach((storage) => keysOf(storage, PREFIX).forEach((key) => storage.removeItem(key))));
}

/**
 * @param {string} game
 * @param {string | undefined} userId
 */
export function openStash(game, userId) {
  const [strangers, accounts] = [`${PREFIX}${game}`, `${PREFIX}${userId} ${game} `];
  // Each tab has a key of its own, so two that are offline do not overwrite each other.
  const key = userId ? `${accounts}${Date.now()} ${Math.random()}` : strangers;
  const storage = () => (userId ? localStorage : sessionStorage);

  return {
    /**
     * Takes what was typed in this tab before logging in, or else the newest text that a tab could not save.
     * @returns {Draft | undefined}
     */
    take: () => ifAllowed(() => {
      const [from, found] = strangers in sessionStorage ? [sessionStorage, strangers] : [localStorage, keysOf(localStorage, accounts).at(-1)];
      if (!found) return undefined;
      const text = `${from.getItem(found)}`;
      from.removeItem(found);
      return JSON.parse(text);
    }),
    /**
     * Returns whether it worked.
     * @param {Draft} draft
     */
    put: (draft) => ifAllowed(() => (storage().setItem(key, JSON.stringify(draft)), true)) ?? false,
    clear: () => ifAllowed(() => storage().removeItem(key)),
  };
}
