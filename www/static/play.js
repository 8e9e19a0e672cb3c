// The form that takes a bot's file, an opponent and, if need be, a name and password, and starts a match.

import { api, startMatch } from "./api.js";
import { setUpDropzone } from "./dropzone.js";
import { enter } from "./enter.js";
import { find, onSubmit } from "./page.js";

const form = find(document, "#play", HTMLFormElement);
const gameSelect = find(form, "[name=game]", HTMLSelectElement);
const readFile = setUpDropzone(form, async (file) => selectGameOf(await file.text().catch(() => "")));

/**
 * A bot made with an SDK names its rules in a custom section.
 * @param {string} file
 */
function selectGameOf(file) {
  const game = /fuelpitabi=\d+ rules=(\w+)@/.exec(file)?.[1];
  if (game && [...gameSelect.options].some((option) => option.value === game)) gameSelect.value = game;
  showGame();
}

function showGame() {
  for (const choices of form.querySelectorAll(".choices")) {
    choices.toggleAttribute("hidden", choices.getAttribute("data-game") !== gameSelect.value);
  }
  for (const link of form.querySelectorAll(".sample")) {
    link.setAttribute("href", `/games/${gameSelect.value}/house/${link.textContent}`);
  }
}

onSubmit("play", async (fields, button) => {
  const file = await readFile();
  if (fields.has("user")) {
    await enter(fields);
    find(form, "[name=account]", HTMLElement).remove();
  }

  button.textContent = "Checking and compiling…";
  const game = gameSelect.value;
  const query = new URLSearchParams({ game, name: String(fields.get("name")) });
  const bot = await api("POST", `/bots?${query}`, file);
  const seats = Number(find(form, ".choices:not([hidden])", HTMLElement).dataset.seats);
  await startMatch({ game, bots: [bot.id, ...Array(seats - 1).fill(fields.get(`opponent-${game}`))] });
});

gameSelect.addEventListener("change", showGame);
addEventListener("pageshow", showGame);
