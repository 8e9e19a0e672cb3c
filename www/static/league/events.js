// The server's news of the competition that this page belongs to.

import { find } from "../page.js";

const RETRY_MS = 5000;

export const competitionId = find(document, "#competition", HTMLElement).dataset.id;

/**
 * Listens only while the tab is visible, since a browser allows few connections to one server.
 * @param {(topics: string[]) => void} hear gets every topic on each connection, as anything may have changed before it
 */
export function listen(hear) {
  /** @type {EventSource | undefined} */
  let source;
  function connect() {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(`/api/v1/events?competition_id=${competitionId}`);
    source.onmessage = (event) => hear(event.data.split(" "));
    source.onerror = () => {
      // A browser tries again by itself after a lost connection, but not after a refusal.
      if (source?.readyState !== EventSource.CLOSED) return;
      hear(["competition"]);
      setTimeout(connect, RETRY_MS);
    };
  }
  document.addEventListener("visibilitychange", connect);
  connect();
}
