// Puts the viewer on the page: for a match, as soon as it has been played, or for a replay file.

import { ApiError, request } from "./api.js";
import { find, messageOf, refresh } from "./page.js";
import init, { mount } from "./viewer.js";

const ENGINE = { module_or_path: "/static/viewer_bg.wasm" };
const LONGEST_PAUSE_MS = 2000;

const root = find(document, "#viewer", HTMLElement);
const opener = document.querySelector(".opener");
const notice = opener ? find(opener, ".form-error", HTMLElement) : find(root, ".waiting", HTMLElement);
const isEmbedded = "embedded" in root.dataset;
const mode = "compact" in root.dataset ? "compact" : isEmbedded ? "pane" : "page";

/**
 * An embedded view shows what anyone may see, whoever is logged in.
 * @param {string} url
 */
const get = (url) => request(url, { credentials: isEmbedded ? "omit" : "same-origin" });

/**
 * Waits for a match, through a restart of the server too, and returns the address of its replay.
 * @param {string | undefined} id
 */
async function replayOnceFinished(id) {
  for (let pause = 100; ; pause = Math.min(1.3 * pause, LONGEST_PAUSE_MS)) {
    const match = await get(`/api/v1/matches/${id}`).then((response) => response.json()).catch((error) => {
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
  const response = await get(root.dataset.replay ?? (await replayOnceFinished(root.dataset.match)));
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

/** A file that the user drops or chooses takes over the page. */
function followFiles() {
  root.addEventListener("replayopened", ({ detail: name }) => {
    document.title = `${name} · fuelpit`;
    document.querySelector(".match-title h1")?.replaceChildren(name);
    root.closest("main")?.classList.add("shows-file");
  });
}

/** @param {HTMLInputElement} input */
async function awaitFile(input) {
  await init(ENGINE);
  const viewer = mount(root, undefined, "page");
  const open = () => {
    for (const file of input.files ?? []) viewer.open(file);
    // The same file may be chosen again, after another match was saved to it.
    input.value = "";
  };
  input.addEventListener("change", open);
  open();
}

async function showReplay() {
  const [replay] = await Promise.all([download(), init(ENGINE)]);
  mount(root, replay, mode);
  await Promise.all(["result", "showcase"].map(follow));
}

try {
  if (mode === "page") followFiles();
  await (opener ? awaitFile(find(opener, "input", HTMLInputElement)) : showReplay());
} catch (error) {
  notice.role = "alert";
  notice.textContent = messageOf(error);
}
