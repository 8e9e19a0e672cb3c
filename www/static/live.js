// Shows a game while it is played, with controls if the page has a seat. Link viewer.css and live.css.

import { LocalGame } from "./live/local.js";
import { Screen } from "./live/screen.js";
import { connect } from "./live/socket.js";
import init from "./viewer.js";

/** @typedef {import("./live/frames.js").Message} Message */

/** @type {Promise<unknown> | undefined} */
let loading;
const loadEngine = () => (loading ??= init({ module_or_path: "/static/viewer_bg.wasm" }));

/**
 * Joins the game at a WebSocket's address, and rejoins it if the connection drops. `root` reports on it:
 *
 * | Attribute | Value |
 * |---|---|
 * | `data-state` | `waiting`, `ready` (a real-time game is about to run), `playing`, `offline` or `over` |
 * | `data-turn` | The turn on show |
 * | `data-due` | Whether the game awaits this person's action |
 *
 * @param {HTMLElement} root
 * @param {{ url: string | URL, onFrame?: (message: Message) => void }} options
 */
export function mountLive(root, { url, onFrame }) {
  /** @type {ReturnType<typeof connect> | undefined} */
  let socket;
  let isClosed = false;
  const send = (/** @type {object} */ message) => socket?.send(message);
  const screen = new Screen(root, { send, keys: document });
  loadEngine().then(
    () => {
      if (isClosed) return;
      socket = connect(url, {
        onFrame(frame) {
          screen.receive(frame);
          if (!(frame instanceof Uint8Array)) onFrame?.(frame);
        },
        onTrouble: (text) => screen.interrupt(text),
      });
    },
    () => screen.interrupt("The board could not be loaded. Reload the page to rejoin."),
  );
  return {
    send,
    close() {
      isClosed = true;
      socket?.close();
      screen.close();
    },
  };
}

/**
 * Plays a game of VGDL with no server. Its clock runs from the first key, and only while the focus is in `root`.
 * It throws an `Error` that says why, if the game cannot start.
 *
 * @param {HTMLElement} root
 * @param {{ settings: object, seed?: string, onEnd?: (replay: Uint8Array) => void }} options
 */
export async function mountLocal(root, { settings, seed = "1", onEnd }) {
  await loadEngine();
  const game = new LocalGame(settings, seed);
  const again = () => {
    game.start(screen, onEnd);
    screen.focus();
  };
  const screen = new Screen(root, { send: (message) => game.hear(message), keys: root, onAway: () => game.pause(), again });
  game.start(screen, onEnd);
  return {
    focus: () => screen.focus(),
    close() {
      game.close();
      screen.close();
    },
  };
}
