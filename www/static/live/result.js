// How a game ended, and where its replay is.

import { download } from "../download.js";
import { add, addName, sentence } from "./dom.js";

/** @typedef {import("./frames.js").Table} Table */
/** @typedef {import("./frames.js").End} End */

/**
 * @param {HTMLElement} banner
 * @param {Table} table
 * @param {End} end
 * @param {() => void} [again]
 */
export function showResult(banner, table, end, again) {
  addTitle(add(banner, "h2", "viewer-banner-title"), table, end);
  const seats = end.ranks.map((_, seat) => seat).sort((a, b) => end.ranks[a] - end.ranks[b]);
  const scores = seats.map((seat) => end.scores[seat].toLocaleString("en")).join(" to ");
  if (scores) add(banner, "p", "viewer-banner-text", { textContent: `Score: ${scores}` });
  if (end.reason) add(banner, "p", "viewer-banner-text", { textContent: sentence(end.reason) });

  const links = add(banner, "p", "live-links");
  if (end.replay) add(links, "a", "live-button live-main", { href: end.replay, textContent: "Watch the replay" });
  if (again) add(links, "button", "live-button live-main", { type: "button", textContent: "Play again", onclick: again });
  const { file } = end;
  if (file) add(links, "button", "live-button", { type: "button", textContent: "Save the replay", onclick: () => download("game.fpr", file.slice()) });
}

/**
 * @param {HTMLElement} title
 * @param {Table} table
 * @param {End} end
 */
function addTitle(title, table, { finished, ranks, won }) {
  const seats = ranks.map((_, seat) => seat);
  const leaders = seats.filter((seat) => ranks[seat] === 1);
  const winners = won.includes(true) ? seats.filter((seat) => won[seat]) : leaders.length < seats.length ? leaders : [];
  const you = table.local && seats.length > 1 ? null : table.you;
  if (!finished) return title.append("The game was stopped");
  if (you !== null && winners.includes(you)) return title.append("You win!");
  if (!winners.length) return title.append(seats.length === 1 || won.includes(false) ? "Game over" : "Draw");
  for (const seat of winners) addName(title, table, seat);
  title.append(winners.length === 1 ? " wins" : " win");
}
