// Plays a tournament's matches one after another, and reveals each result only when its match has been seen.

import { api, request } from "../api.js";
import { find, messageOf, onSubmit } from "../page.js";
import init, { mount } from "../viewer.js";
import { listen } from "./events.js";
import { programmeOf, resultOf, tableAfter } from "./programme.js";

const RESULT_PAUSE_MS = 3000;
const RETRY_MS = 2000;

const id = find(document, "#competition", HTMLElement).dataset.tournament;
const theatre = find(document, "#theatre", HTMLElement);
const [loaded] = await Promise.all([api("GET", `/tournaments/${id}`), init({ module_or_path: "/static/viewer_bg.wasm" })]);
/** @type {import("./programme.js").Tournament} */
let tournament = loaded;
let programme = programmeOf(tournament);
/** How many results are out. The tab remembers it, so that a reload spoils nothing and repeats nothing. */
let revealed = Math.min(history.state?.revealed ?? 0, programme.length);
/** Counts the changes of scene, so that what an earlier one began can tell that it is late. */
let scene = 0;
/** @type {import("../viewer.js").Viewer | undefined} */
let shown;
let [speed, isWaiting, hasNews] = ["1", false, false];

/**
 * @param {string} tag
 * @param {string} className
 * @param {string | number} text
 */
const element = (tag, className, text) => Object.assign(document.createElement(tag), { className, textContent: `${text}` });

const isOver = () => tournament.status !== "running" && revealed === programme.length;

/** @param {number} count */
function reveal(count) {
  revealed = Math.min(count, programme.length);
  history.replaceState({ revealed }, "", location.pathname);
  const last = programme[revealed - 1];
  const playing = (programme[revealed] ?? last)?.fixture.players ?? [];
  const rows = (isOver() ? tournament.standings : tableAfter(tournament, programme.slice(0, revealed))).map(({ player, rank, points }) => {
    const row = element("li", !isOver() && playing.includes(player) ? "own" : "", "");
    row.append(element("span", "muted", rank), element("span", "entrant-name", tournament.entries[player].name), element("b", "", isOver() && tournament.format.endsWith("elimination") ? "" : +points.toFixed(2)));
    return row;
  });
  find(document, "#table", HTMLElement).replaceChildren(...rows);
  // A whole class does not fit, so the list follows those who are playing.
  const board = find(document, ".standings", HTMLElement);
  board.scrollTop = (rows.find((row) => row.className === "own")?.offsetTop ?? 0) - board.clientHeight / 3;
  find(document, "#table-title", HTMLElement).textContent = isOver() ? "Final standings" : "So far";
  find(document, "#latest", HTMLElement).textContent = last ? resultOf(tournament, last) : "";
}

function podium() {
  const steps = element("div", "waiting podium", "");
  for (const { player, rank } of tournament.standings.filter(({ rank }) => rank <= 3).slice(0, 6)) {
    const step = steps.appendChild(element("p", `place-${rank}`, ""));
    step.append(element("b", "", tournament.entries[player].name), element("span", "", rank));
  }
  return steps;
}

/**
 * Resolves when the viewer has reached the last turn, or cannot.
 * @param {number | null} matchId
 * @param {number} ownScene
 */
async function play(matchId, ownScene) {
  const replay = new Uint8Array(await (await request(`/api/v1/matches/${matchId}/replay`)).arrayBuffer());
  if (scene !== ownScene) return;
  const viewer = Object.assign(document.createElement("div"), { id: "viewer" });
  // The last viewer may have left its turn in the address, where the next would begin.
  history.replaceState(history.state, "", location.pathname);
  theatre.replaceChildren(viewer);
  shown?.dispose();
  shown = mount(viewer, replay, "page");
  const select = viewer.querySelector(".viewer-speed");
  if (!(select instanceof HTMLSelectElement)) return;
  select.value = speed;
  select.dispatchEvent(new Event("change"));
  select.addEventListener("change", () => (speed = select.value));
  await new Promise((resolve) => {
    const check = () => viewer.dataset.turn === viewer.dataset.turns && resolve(null);
    new MutationObserver(check).observe(viewer, { attributeFilter: ["data-turn"] });
    check();
  });
}

/** @param {number} count how many results are out when it begins */
async function showFrom(count) {
  const ownScene = ++scene;
  reveal(count);
  const item = programme[revealed];
  isWaiting = !item && !isOver();
  find(document, "#stage", HTMLElement).textContent = item ? tournament.stages[item.round].title : "";
  if (!item) {
    const notice = isWaiting ? "The next match is being played…" : "This tournament was cancelled.";
    return theatre.replaceChildren(tournament.status === "finished" ? podium() : element("p", "waiting", notice));
  }
  await play(item.fixture.match_id, ownScene).catch((error) => {
    if (scene === ownScene) theatre.replaceChildren(element("p", "waiting", `This match cannot be shown: ${messageOf(error)}.`));
  });
  if (scene !== ownScene) return;
  reveal(revealed + 1);
  setTimeout(() => scene === ownScene && showFrom(revealed), RESULT_PAUSE_MS);
}

async function catchUp() {
  hasNews = false;
  tournament = await api("GET", `/tournaments/${id}`);
  programme = programmeOf(tournament);
}

onSubmit("remote", async (_fields, button) => {
  if (tournament.status === "running") await catchUp();
  const round = programme[revealed]?.round ?? Infinity;
  const counts = { match: revealed + 1, round: programme.filter((item) => item.round <= round).length, all: programme.length };
  showFrom(new Map(Object.entries(counts)).get(button.value) ?? 0);
});

const fullscreen = find(document, "#fullscreen", HTMLElement);
fullscreen.hidden = !document.fullscreenEnabled;
fullscreen.addEventListener("click", () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()));

listen((topics) => (hasNews ||= topics.includes("tournaments") || topics.includes("matches")));
setInterval(async () => {
  if (!isWaiting || !hasNews) return;
  await catchUp().catch(() => (hasNews = true));
  if (isWaiting) showFrom(revealed);
}, RETRY_MS);
showFrom(revealed);
