/**
 * Appends a new element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {string} className
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} [properties]
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function add(parent, tag, className, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }, properties));
}

/**
 * Leaves equal text alone, since a screen reader would announce it again.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Appends a seat's name, in its colour.
 * @param {Element} parent
 * @param {import("./frames.js").Table} table
 * @param {number} seat
 */
export function addName(parent, table, seat) {
  add(parent, "bdi", "viewer-name", { textContent: table.seats[seat]?.name ?? "" }).dataset.seat = String(seat);
}

/**
 * Turns a server's clause into a sentence.
 * @param {string} text
 */
export function sentence(text) {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.!?…]$/.test(text) ? "" : "."}`;
}
