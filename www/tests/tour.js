// The pages that pages.test.js visits. A new route needs a stop here, or a place in NOT_PAGES.

import { MARKUP } from "./term.js";

export const NOT_PAGES = ["/games/{game}/house/{file}", "/competitions/{id}/settings/{key}", "/healthz", "/metrics", "/static/{*path}"];

const VIEWER = '#viewer[data-state="verified"]';
/** Finds this text, followed by the markup that all names end in. */
const named = (text) => `main >> text=${text} ${MARKUP}`;

/** For each kind of visitor, the paths to open, and a selector for what has to show there before the page is judged. */
export function tourOf({ student, table, bot, match, lesson, gifts, unused, tournaments }) {
  const projector = `/tournaments/${tournaments["round-robin"]}/projector`;
  return {
    stranger: [
      { path: "/", shows: named("Lovelace") },
      { path: `/matches/${match}/embed`, shows: VIEWER },
      { path: "/watch", shows: "input[type=file]" },
      { path: "/games/vgdl", shows: "#rules" },
      { path: "/workbench?game=miners", shows: ".cm-line" },
      { path: "/vgdl", shows: '[data-state="ready"]' },
      { path: "/docs", shows: 'a[href$="hosting.md"]' },
      { path: "/docs/replays.md", shows: ".contents a" },
      { path: "/account", shows: "#log-in" },
      { path: "/welcome", shows: "#welcome" },
      { path: "/reset", shows: "#welcome" },
      { path: "/join", shows: `#announced >> text=Friday ${MARKUP}` },
      { path: `/competitions/${unused}`, shows: ".empty" },
      { path: "/nowhere", shows: "text=Not Found", status: 404 },
    ],
    student: [
      { path: `/competitions/${lesson}`, shows: ".ranking .own .interval" },
      { path: `/competitions/${lesson}/matches`, shows: named("Wizards") },
      { path: `/workbench?competition=${lesson}`, shows: ".cm-line" },
      { path: `/entrants/${student.entrant}`, shows: ".history polyline" },
      ...["round-robin", "swiss", "single-elimination", "double-elimination", "ring"].map((format) => ({ path: `/tournaments/${tournaments[format]}`, shows: ".meeting" })),
    ],
    teacher: [
      { path: "/upload", shows: named("bot") },
      { path: `/bots/${bot}`, shows: named("Lovelace") },
      { path: "/play?game=vgdl", shows: "#new-table" },
      { path: `/tables/${table}`, shows: "#seats .tag" },
      { path: "/matches", shows: ".match-card" },
      { path: `/matches/${match}`, shows: VIEWER },
      { path: "/account", shows: named("laptop") },
      { path: "/admin", shows: named("Friday") },
      { path: "/admin/users", shows: named("Zoë 李") },
      { path: "/admin/health", shows: "#suspensions" },
      { path: "/admin/audit", shows: named("Lovelace") },
      { path: "/competitions", shows: named("Class 9b") },
      { path: "/competitions/new", shows: "#charter" },
      { path: `/competitions/${lesson}/edit`, shows: "details[open]", then: (page) => page.getByText("Game settings").click() },
      { path: `/competitions/${lesson}/invite`, shows: "#qr[src]" },
      { path: `/competitions/${lesson}/manage`, shows: named("identical to Bo") },
      { path: `/competitions/${gifts}/manage`, shows: "text=Lopsided donations" },
      { path: `/tournaments/${tournaments["common-seeds"]}`, shows: named("left") },
      { path: projector, shows: VIEWER },
      { path: `${projector}?`, shows: ".podium", then: (page) => page.getByRole("button", { name: "Skip to the end" }).click() },
    ],
  };
}
