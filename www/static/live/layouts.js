// The keys of the real-time games, and the messages that they stand for.

/**
 * @typedef {object} Key
 * @property {string} name What it means to the game.
 * @property {string} label
 * @property {string[]} codes Places on a keyboard, whatever its language.
 * @property {number[]} buttons Of a standard gamepad.
 *
 * @typedef {(message: { action: unknown, once?: boolean }) => void} Send
 *
 * @typedef {object} Layout
 * @property {Key[]} directions Up, left, right and down, which a gamepad's stick presses too.
 * @property {Key[]} actions
 * @property {(send: Send) => (held: string[]) => void} driver Makes what hears of each change. The newest key is last.
 */

const ARROWS = ["ArrowUp", "ArrowLeft", "ArrowRight", "ArrowDown"];
const WASD = ["KeyW", "KeyA", "KeyD", "KeyS"];
const CROSS = [12, 14, 15, 13];

/** A key that is down for less than this is a tap: one step, even if two ticks pass. */
const REPEAT_DELAY_MS = 170;

/**
 * @param {string[]} names
 * @param {string[][]} clusters
 * @returns {Key[]}
 */
function directions(names, clusters) {
  return ["Up", "Left", "Right", "Down"].map((label, index) => ({
    name: names[index],
    label,
    codes: clusters.map((cluster) => cluster[index]),
    buttons: [CROSS[index]],
  }));
}

/** @type {Layout} */
const ARCHERS = {
  directions: directions(["u", "l", "r", "d"], [ARROWS, WASD]),
  actions: [
    { name: "j", label: "Jump", codes: ["Space"], buttons: [0] },
    { name: "s", label: "Shoot", codes: ["KeyX", "KeyJ"], buttons: [2] },
    { name: "z", label: "Dodge", codes: ["KeyC", "KeyK"], buttons: [1, 4, 5, 6, 7] },
    { name: "a", label: "Next arrow", codes: ["KeyV", "KeyL"], buttons: [3] },
  ],
  driver: (send) => (held) => send({ action: { actions: held.join("") } }),
};

/**
 * @param {string[][]} clusters
 * @param {string[]} use
 * @returns {Layout}
 */
function vgdl(clusters, use) {
  return {
    directions: directions(["up", "left", "right", "down"], clusters),
    actions: [{ name: "use", label: "Use", codes: use, buttons: [0, 2] }],
    driver(send) {
      let [delay, count, isRepeating] = [0, 0, false];
      return (held) => {
        const [action = "nil"] = held.slice(-1);
        const isPress = held.length > count;
        count = held.length;
        clearTimeout(delay);
        if (isRepeating) {
          isRepeating = count > 0;
          return send({ action });
        }
        if (isPress) send({ action, once: true });
        if (count === 0) return;
        delay = setTimeout(() => {
          isRepeating = true;
          send({ action });
        }, REPEAT_DELAY_MS);
      };
    },
  };
}

/**
 * One layout for each person at this keyboard, or none in a game of clicks.
 * @param {import("./frames.js").Table} table
 * @returns {Layout[]}
 */
export function layoutsFor({ rules, local, seats }) {
  if (rules.startsWith("archers@")) return [ARCHERS];
  if (!rules.startsWith("vgdl@")) return [];
  if (local && seats.length > 1) return [vgdl([ARROWS], ["Space"]), vgdl([WASD], ["KeyF"])];
  return [vgdl([ARROWS, WASD], ["Space"])];
}
