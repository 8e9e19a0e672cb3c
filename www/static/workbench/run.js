// Run: has the server play the editor's text, and shows the match or what went wrong.

import { ApiError, api, request } from "../api.js";
import { showPanel, showStatus } from "../editing/panels.js";
import { showProblems } from "../editing/problems.js";
import { find, messageOf } from "../page.js";
import init, { mount } from "../viewer.js";
import { explainFaults, explainRefusal } from "./mistakes.js";
import { DRAFT, competition, readOrder, showSeed } from "./order.js";

/** @typedef {import("../editing/editor.js").Editor} Editor */
/** @typedef {{seed: string, seats: {rank: number, score: number, won?: boolean | null}[]}} Result */

const LONGEST_PAUSE_MS = 1000;

const list = find(document, "#problems", HTMLElement);
const root = find(document, "#viewer", HTMLElement);

/** @type {Promise<unknown> | undefined} */
let engine;
/** @type {ReturnType<typeof mount> | undefined} */
let viewer;
/** @type {{order: string, stop: AbortController} | undefined} */
let current;

/**
 * A run that is under way gives way to this one, unless they are the same.
 * @param {Editor} editor
 * @param {string} game
 */
export async function run(editor, game) {
  const order = readOrder(game, editor.text());
  if (current?.order === JSON.stringify(order)) return;
  current?.stop.abort();
  const { signal } = (current = { order: JSON.stringify(order), stop: new AbortController() }).stop;
  showStatus("busy", "Checking your bot…");
  showProblems(list, editor, []);
  try {
    const [{ id, result }] = await Promise.all([play(order, signal), loadEngine()]);
    const replay = await (await request(`/api/v1/matches/${id}/replay?logs=true`)).arrayBuffer();
    if (signal.aborted) return;
    showSeed(result.seed);
    const seats = order.bots.flatMap((bot, seat) => (bot === DRAFT ? seat : []));
    tell(editor, order.source, watch(new Uint8Array(replay), seats));
    showStatus("done", verdict(result, seats));
  } catch (error) {
    if (signal.aborted) return;
    // If it was the engine that failed, the wait for the match must not go on to report over this.
    current.stop.abort();
    tell(editor, order.source, [explainRefusal(messageOf(error))]);
    showStatus("failed", viewer ? "That did not run. This is the match before." : "That did not run.");
  }
  current = undefined;
}

function loadEngine() {
  engine ??= init({ module_or_path: "/static/viewer_bg.wasm" });
  engine.catch(() => (engine = undefined));
  return engine;
}

/**
 * @param {object} order
 * @param {AbortSignal} signal
 * @returns {Promise<{id: number, result: Result}>}
 */
async function play(order, signal) {
  let match = await api("POST", competition ? `/runs?competition_id=${competition}` : "/runs", order);
  for (let pause = 100; match.status !== "finished"; pause = Math.min(1.2 * pause, LONGEST_PAUSE_MS)) {
    signal.throwIfAborted();
    if (match.status === "failed") throw new Error(`there is no result, because ${match.error}`);
    showStatus("busy",
      match.status === "unreachable" ? "The server is not answering. Still trying…"
      : match.queue_position > 1 ? `Waiting, as number ${match.queue_position} in the queue…`
      : "The bots are playing…");
    await new Promise((resolve) => setTimeout(resolve, pause));
    match = await api("GET", `/matches/${match.id}`).catch((/** @type {ApiError} */ error) => {
      // A run outlasts a restart of the server, or a gap in the network.
      if ([0, 429, 502, 503].includes(error.status)) return { ...match, status: "unreachable" };
      throw error.status === 404 ? new ApiError(404, "a newer run of yours has taken this one's place") : error;
    });
  }
  return match;
}

/**
 * Plays the match, or stops at the first fault of the draft's. Returns its faults.
 * @param {Uint8Array} replay
 * @param {number[]} seats the draft's
 */
function watch(replay, seats) {
  viewer?.dispose();
  showPanel("match-panel");
  const shown = (viewer = mount(root, replay, "pane"));
  const faults = explainFaults(seats.flatMap((seat) => shown.faults(seat).map((fault) => ({ ...fault, seat }))));
  const problems = faults.map(({ first: { turn, seat }, problem }) => {
    const go = () => {
      showPanel("match-panel");
      shown.debug(seat);
      shown.seek(turn);
    };
    return { ...problem, place: { label: `Turn ${turn}`, go } };
  });
  if (problems[0]) {
    problems[0].place.go();
  } else {
    shown.debug(seats[0] ?? 0);
    shown.play();
    // On a phone, it is below the editor.
    if (root.getBoundingClientRect().top > innerHeight / 2) root.closest("section")?.scrollIntoView();
  }
  return problems;
}

/**
 * @param {Editor} editor
 * @param {string} source as it was run
 * @param {import("../editing/problems.js").Problem[]} problems
 */
function tell(editor, source, problems) {
  // The author may have gone on typing.
  const [then, now] = [source.split("\n"), editor.text().split("\n")];
  const placed = problems.map((problem) => (problem.line && then[problem.line - 1] !== now[problem.line - 1] ? { ...problem, line: undefined } : problem));
  showProblems(list, editor, placed);
  if (placed[0]?.line) editor.reveal(placed[0].line);
  list.firstElementChild?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Result} result
 * @param {number[]} own
 */
function verdict({ seats }, own) {
  const mine = seats[own[0] ?? 0];
  const others = seats.filter((_, seat) => !own.includes(seat));
  const score = `a score of ${mine.score.toLocaleString("en")}`;
  if (typeof mine.won === "boolean") return `Your bot ${mine.won ? "won" : "lost"}, with ${score}.`;
  if (!others.length) return `Your bot played itself, and had ${score} in its first seat.`;
  if (mine.rank === 1) return `Your bot ${others.every(({ rank }) => rank > 1) ? "won" : others.length > 1 ? "shared first place" : "drew"}, with ${score}.`;
  return others.length > 1 ? `Your bot ranked ${mine.rank} of ${seats.length}, with ${score}.` : `Your bot lost, with ${score}.`;
}
