// Keeps the page of `fuelpit run --watch` on the latest match. The address keeps its turn, so the viewer does too.

import { find } from "./page.js";

const notice = find(document, "#watching", HTMLElement);

/** @param {string | null} text */
function show(text) {
  notice.textContent = text;
  notice.hidden = text === null;
}

const changes = new EventSource("/changes");
changes.addEventListener("message", (event) => {
  /** @type {{version: number, problem: string | null}} */
  const { version, problem } = JSON.parse(event.data);
  if (String(version) !== notice.dataset.version) location.reload();
  else if (problem !== null) show(`Your last save gave no match. The terminal says:\n${problem}`);
  else show(version === 0 ? "The first match is on its way…" : null);
});
changes.addEventListener("error", () => show("fuelpit has stopped watching your files, so this match will stay."));
