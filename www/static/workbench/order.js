// The form that says what a run plays: the opponent, the seed, the seats and the settings.

import { find } from "../page.js";

/** Stands for the editor's text among a run's bots. */
export const DRAFT = "draft";

const form = find(document, "#run", HTMLFormElement);
const seedField = find(form, "[name=seed]", HTMLInputElement);
const more = find(form, "details", HTMLDetailsElement);

/** The id of the competition whose settings the runs have, if any. */
export const { competition } = form.dataset;

/**
 * @param {string} game
 * @param {string} source
 */
export function readOrder(game, source) {
  const fields = new FormData(form);
  const others = Array(Number(fields.get("seats")) - 1).fill(fields.get("opponent") ?? DRAFT);
  const pairs = `${fields.get("settings") ?? ""}`.trim().replace(/\s*=\s*/g, "=").split(/[\s,]+/).filter(Boolean);
  return {
    game,
    source,
    bots: fields.has("last") ? [...others, DRAFT] : [DRAFT, ...others],
    seed: (fields.has("keep") && seedField.value.trim()) || undefined,
    settings: Object.fromEntries(pairs.map((pair) => [pair.split("=")[0], pair.split("=").slice(1).join("=")])),
  };
}

/** @param {string} seed */
export function showSeed(seed) {
  seedField.value = seed;
}

function offerOpponent() {
  form.querySelector("[name=opponent]")?.toggleAttribute("disabled", new FormData(form).get("seats") === "1");
}

offerOpponent();
form.addEventListener("change", offerOpponent);
// Whoever types a seed means it to be used.
seedField.addEventListener("input", () => (find(form, "[name=keep]", HTMLInputElement).checked = true));

// The open panel covers the match.
form.addEventListener("submit", () => (more.open = false));
document.addEventListener("pointerdown", (event) => (more.open &&= event.composedPath().includes(more)));
more.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  more.open = false;
  find(more, "summary", HTMLElement).focus();
});
