// The form that creates a competition or changes one.

import { api } from "../api.js";
import { find, onSubmit } from "../page.js";
import { textOf } from "../setting-file.js";
import { planFrom } from "./plan.js";

const form = find(document, "#charter", HTMLFormElement);
const gameSelect = find(form, "[name=game]", HTMLSelectElement);
const deadlineInputs = [...form.querySelectorAll("input")].filter((input) => input.type === "datetime-local");

function showGame() {
  for (const fieldset of form.querySelectorAll("fieldset")) {
    if (fieldset.dataset.game) fieldset.hidden = fieldset.disabled = fieldset.dataset.game !== gameSelect.value;
  }
}

/** What was not touched goes back exactly as it came, or the ladder would start again. */
async function settings() {
  const changes = JSON.parse(form.dataset.settings ?? "{}");
  for (const setting of form.querySelectorAll("fieldset:enabled .setting")) {
    const [input, picker] = setting.querySelectorAll("input");
    const [key, file] = [input.dataset.key ?? "", picker?.files?.[0]];
    if (file) changes[key] = await textOf(file);
    else if (input.value !== input.defaultValue) changes[key] = input.value.trim() || undefined;
  }
  return changes;
}

/** @param {HTMLInputElement} input */
function deadline(input) {
  if (!input.value) return null;
  return input.value === input.defaultValue ? Number(input.dataset.time) : new Date(input.value).getTime() / 1000;
}

onSubmit("charter", async (fields) => {
  const seats = find(form, "[name=seats]:enabled", HTMLInputElement);
  const charter = {
    name: fields.get("name"),
    description: fields.get("description"),
    languages: fields.getAll("language"),
    max_members: Number(fields.get("max_members")),
    // Left alone, it may follow the settings, as an uploaded game can decide it.
    seats: seats.value === seats.defaultValue ? null : Number(seats.value),
    settings: await settings(),
    deadlines: Object.fromEntries(deadlineInputs.map((input) => [input.name, deadline(input)])),
    ladder_bouts: Number(fields.get("ladder_bouts")),
    final_plan: planFrom(fields),
  };
  const { id } = form.dataset.id
    ? await api("PATCH", `/competitions/${form.dataset.id}`, charter)
    : await api("POST", "/competitions", { ...charter, game: gameSelect.value, private: fields.get("private") === "true" });
  location.assign(`/competitions/${id}/manage`);
});

for (const input of deadlineInputs.filter((input) => input.dataset.time)) {
  const time = new Date(1000 * Number(input.dataset.time));
  input.defaultValue = new Date(time.getTime() - 60_000 * time.getTimezoneOffset()).toISOString().slice(0, 16);
}
// A browser cannot point at a bad field that is folded away.
form.addEventListener("invalid", ({ target }) => target instanceof Element && target.closest("details")?.setAttribute("open", ""), true);
gameSelect.addEventListener("change", showGame);
addEventListener("pageshow", showGame);
