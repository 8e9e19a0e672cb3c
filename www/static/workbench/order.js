// The form that says what a run plays: the opponent, the seed, the seats and the settings.

import { find } from "../page.js";

/** Stands for the editor's text among a run's bots. */
export const DRAFT = "draft";

const form = find(document, "#run", HTMLFormElement);
const seedField = find(form, "[name=seed]", HTMLInputElement);
const more = find(form, "details", HTMLDetailsElement);

let seedWhenRead = "";

/** The id of the competition whose settings the runs have, if any. */
export const { competition } = form.dataset;

/**
 * @param {string} game
 * @param {string} source
 */
export function readOrder(game, source) {
  const fields = new FormData(form);
  const others = Array(Number(fields.get("seats")) - 1).fill(fields.get("opponent") ?? DRAFT);
  // A value runs up to the next key, since it may have spaces and commas of its own.
  const pairs = `${fields.get("settings") ?? ""}`.replace(/^[\s,]+|[\s,]+$/g, "").replace(/\s*=\s*/g, "=").split(/[\s,]+(?=[\w.]+=)/).filter(Boolean);
  seedWhenRead = seedField.value;
  return {
    game,
    source,
    bots: fields.has("last") ? [...others, DRAFT] : [DRAFT, ...others],
    seed: (fields.has("keep") && seedField.value.trim()) || undefined,
    settings: Object.fromEntries(pairs.map((pair) => [pair.split("=")[0], pair.split("=").slice(1).join("=")])),
  };
}

/**
 * A seed that was typed during the run stays, for the next one.
 * @param {string} seed
 */
export function showSeed(seed) {
  if (seedField.value === seedWhenRead) seedField.value = seed;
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
