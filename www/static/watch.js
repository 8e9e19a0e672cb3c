// Puts the viewer on the page: for a match, as soon as it has been played, or for a replay file.

import { ApiError, api, request } from "./api.js";
import { find, messageOf, refresh } from "./page.js";
import init, { mount } from "./viewer.js";

const LONGEST_PAUSE_MS = 2000;

const root = find(document, "#viewer", HTMLElement);
const notice = find(root, ".waiting", HTMLElement);

/**
 * Waits for a match, through a restart of the server too, and returns the address of its replay.
 * @param {string | undefined} id
 */
async function replayOnceFinished(id) {
  for (let pause = 100; ; pause = Math.min(1.3 * pause, LONGEST_PAUSE_MS)) {
    const match = await api("GET", `/matches/${id}`).catch((error) => {
      if (error instanceof ApiError && error.status >= 400 && error.status < 500) throw error;
      return { status: "unreachable" };
    });
    if (match.status === "failed") throw new Error(`There is no result, because ${match.error}.`);
    const isClosed = match.sealed && "sealed" in root.dataset;
    if (match.status === "finished" && !isClosed) return `/api/v1/matches/${id}/replay?logs=true`;
    if (match.status === "finished" && !document.querySelector("#result table")) await refresh("result").catch(() => undefined);
    notice.textContent =
      match.status === "finished" ? "The replay is sealed while other matches use its seed. It will open here by itself."
      : match.status === "running" ? "The bots are playing…"
      : match.status === "queued" ? `This match is waiting its turn, as number ${match.queue_position} in the queue…`
      : "The server is not answering. Still trying…";
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

async function download() {
  const response = await request(root.dataset.replay ?? (await replayOnceFinished(root.dataset.match)));
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * Keeps a part of the page up to date for as long as it shows a match that has not been played.
 * @param {string} id
 */
async function follow(id) {
  while (document.querySelector(`#${id} [data-pending], #${id}[data-pending]`)) {
    await refresh(id).catch(() => undefined);
    await new Promise((resolve) => setTimeout(resolve, LONGEST_PAUSE_MS));
  }
}

try {
  const [replay] = await Promise.all([download(), init({ module_or_path: "/static/viewer_bg.wasm" })]);
  notice.remove();
  mount(root, replay, "compact" in root.dataset);
  await Promise.all(["result", "showcase"].map(follow));
} catch (error) {
  notice.role = "alert";
  notice.textContent = messageOf(error);
}
