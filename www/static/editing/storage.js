/**
 * Runs code that uses web storage, which a browser may refuse, or have none left of.
 * @template T
 * @param {() => T} use
 */
export function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
