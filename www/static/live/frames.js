// The shapes of what a game sends, and of what the viewer's `LiveBoard` reports. Positions are bytes that only it reads.

/**
 * @typedef {{ name: string, by_hand: boolean, present: boolean, vacant?: boolean, out?: boolean }} Place
 *
 * @typedef {object} Table
 * @property {"table"} type
 * @property {string} rules
 * @property {number | null} you
 * @property {Place[]} seats
 * @property {number | null} ticks_per_second
 * @property {boolean} started
 * @property {number | null} [idle_seconds]
 * @property {boolean} [local] Every seat is played at this keyboard.
 *
 * @typedef {object} End
 * @property {"end"} type
 * @property {boolean} finished
 * @property {number[]} ranks
 * @property {number[]} scores
 * @property {(boolean | null)[]} won
 * @property {string | null} reason
 * @property {string | null} replay The address of its page.
 * @property {Uint8Array} [file] The replay itself, where there is no server to keep it.
 *
 * @typedef {Table | End | { type: "error", message: string }} Message
 * @typedef {Message | Uint8Array} Frame
 *
 * @typedef {{ kind: "button", label: string, note: string, main: boolean, pressed: boolean | null, barred: string | null }} Button
 * @typedef {{ kind: "list", label: string, value: number, options: [number, string][] }} List
 * @typedef {{ kind: "number", label: string, value: number, min: number, max: number }} Field
 * @typedef {Button | List | Field | { kind: "note", label: string }} Widget
 * @typedef {{ title: string, widgets: Widget[] }} Group
 *
 * @typedef {object} Report
 * @property {number} turn
 * @property {string} hint
 * @property {{ prompt: string, groups: Group[] }} form
 * @property {string} notice
 * @property {[number | null, string][]} news
 * @property {boolean} due
 * @property {number[]} waiting_for
 * @property {boolean} at_rest
 */

/**
 * A binary frame begins with the number of its kind.
 * @param {Uint8Array} frame
 */
export function isBriefing(frame) {
  return frame[0] === 0;
}
