// The form that opens a table.

import { api } from "../api.js";
import { find, onSubmit } from "../page.js";
import { textOf } from "../setting-file.js";

const form = find(document, "#new-table", HTMLFormElement);
const seats = [...form.querySelectorAll("select")];
const chosen = new Map(seats.map((seat) => [seat, seat.value]));

// You have one seat, so choosing another swaps you with whoever was there.
for (const seat of seats) {
  seat.addEventListener("change", () => {
    const left = seats.find((other) => other !== seat && other.value === "me");
    if (left && seat.value === "me") left.value = chosen.get(seat) || "@starter";
    for (const each of seats) chosen.set(each, each.value);
  });
}

async function settings() {
  /** @type {Record<string, string>} */
  const changes = {};
  for (const setting of form.querySelectorAll(".live-setting")) {
    const [input, picker] = setting.querySelectorAll("input");
    const file = picker?.files?.[0];
    const value = file ? await textOf(file) : input.value.trim();
    if (value) changes[input.dataset.key ?? ""] = value;
  }
  return changes;
}

onSubmit("new-table", async () => {
  if (!seats.some((seat) => seat.value === "me")) throw new Error("choose a seat for yourself");
  const { game, competition } = form.dataset;
  const { url } = await api("POST", competition ? `/tables?competition_id=${competition}` : "/tables", {
    game,
    seats: seats.map((seat) => seat.value).filter(Boolean),
    settings: await settings(),
  });
  location.assign(url);
});
