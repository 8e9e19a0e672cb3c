// The fields that plan a tournament.

/**
 * What is left empty is left to the server.
 * @param {FormData} fields
 */
export function planFrom(fields) {
  /** @param {string} name */
  const number = (name) => (fields.get(name) ? Number(fields.get(name)) : null);
  return { format: fields.get("format") || null, seeds: number("seeds"), rounds: number("rounds") };
}
