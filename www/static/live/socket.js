// The connection to a live game. It comes back by itself, unless the server has said that there is no point.

import { sentence } from "./dom.js";

/** The close code of a refusal, whose reason is in the message before it. */
const REFUSED = 1008;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 4000;

/**
 * @param {string | URL} address
 * @param {{ onFrame: (frame: import("./frames.js").Frame) => void, onTrouble: (text: string) => void }} listeners
 */
export function connect(address, { onFrame, onTrouble }) {
  const url = new URL(address, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  /** @type {WebSocket} */
  let socket;
  let pause = FIRST_PAUSE_MS;
  let retry = 0;
  let hasEnded = false;
  let complaint = "the server refused the connection";

  function open() {
    socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => {
      const frame = typeof data === "string" ? JSON.parse(data) : new Uint8Array(data);
      if (frame.type === "error") complaint = frame.message;
      // The gateway goes on to another game.
      if (frame.type === "end" || frame instanceof Uint8Array) hasEnded = frame.type === "end";
      pause = FIRST_PAUSE_MS;
      onFrame(frame);
    };
    socket.onclose = ({ code }) => {
      if (hasEnded) return;
      if (code === REFUSED) return onTrouble(sentence(complaint));
      onTrouble("The connection is lost. Rejoining…");
      retry = setTimeout(open, pause);
      pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
    };
  }

  open();
  return {
    /** @param {object} message */
    send(message) {
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    },
    close() {
      clearTimeout(retry);
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}
