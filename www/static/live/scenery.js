// The elements around a live board. The viewer's own classes make it look like a replay.

import { add, addName } from "./dom.js";

const NEWS_KEPT = 40;

/** @param {HTMLElement} root */
export function build(root) {
  root.replaceChildren();
  const app = add(root, "div", "viewer-app live-app");
  const layout = add(app, "div", "live-layout");
  const theatre = add(layout, "div", "viewer-theatre");
  theatre.dataset.theme = "dark";
  const stage = add(theatre, "div", "viewer-stage live-stage", { tabIndex: 0, role: "application", ariaLabel: "The game" });
  const curtain = add(theatre, "p", "live-curtain", { role: "status" });
  const banner = add(theatre, "section", "viewer-banner", { ariaLabel: "Result", tabIndex: -1, hidden: true });
  const bar = add(theatre, "div", "live-bar");
  const lines = add(bar, "div", "live-lines");
  const status = add(lines, "p", "live-status", { role: "status" });
  const notice = add(lines, "p", "live-notice", { role: "alert" });
  const pads = add(bar, "div", "live-pads");
  const turn = add(bar, "p", "live-turn");
  const zoom = add(bar, "button", "live-button", { type: "button", textContent: "Zoom" });
  const quit = add(bar, "button", "live-button", { type: "button" });
  const side = add(layout, "div", "live-side");
  const controls = add(side, "div", "live-controls");
  const hint = add(side, "p", "live-hint");
  const news = add(side, "div", "live-news", { role: "log", ariaLabel: "Events", tabIndex: 0 });
  return { app, theatre, stage, curtain, banner, status, notice, turn, zoom, quit, pads, controls, hint, news };
}

/**
 * @param {HTMLElement} log
 * @param {import("./frames.js").Table} table
 * @param {import("./frames.js").Report["news"]} news
 */
export function tell(log, table, news) {
  if (!news.length) return;
  for (const [seat, text] of news.slice(-NEWS_KEPT)) {
    const line = add(log, "p", "live-event");
    if (seat !== null) addName(line, table, seat);
    line.append(` ${text}`);
  }
  while (log.childElementCount > NEWS_KEPT) log.firstElementChild?.remove();
  log.scrollTop = log.scrollHeight;
}

/**
 * What keeps a game from starting or going on.
 * @param {import("./frames.js").Table} table
 */
export function delay({ seats }) {
  const absent = seats.filter((seat) => seat.by_hand && !seat.present && !seat.out);
  if (absent.some((seat) => seat.vacant)) return "Waiting for somebody to take the free seat…";
  return absent.length ? waitingFor(absent) : "Waiting for the game to start…";
}

/** @param {import("./frames.js").Place[]} people */
export function waitingFor(people) {
  const names = people.map(({ name, present }) => (present ? name : `${name}, who is not connected`));
  return `Waiting for ${new Intl.ListFormat("en").format(names)}…`;
}

/**
 * What a game's own hint leaves out.
 * @param {import("./frames.js").Table} table
 */
export function advice({ ticks_per_second, idle_seconds }) {
  if (ticks_per_second) return "A gamepad works too.";
  if (!idle_seconds) return "";
  return `A move may take up to ${idle_seconds < 120 ? `${idle_seconds} seconds` : `${Math.floor(idle_seconds / 60)} minutes`}.`;
}
