// The form that takes a bot's file, an opponent and, if need be, a name and password, and starts a match.

import { ApiError, api, startMatch } from "./api.js";
import { setUpDropzone } from "./dropzone.js";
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

/**
 * Signs up, or logs in if the name is already an account's.
 * @param {FormData} fields
 */
async function enter(fields) {
  const login = { name: fields.get("user"), password: fields.get("password") };
  try {
    await api("POST", "/users", login);
  } catch (error) {
    // The name is taken, or the arena takes no new accounts.
    if (!(error instanceof ApiError && [403, 409].includes(error.status))) throw error;
    await api("POST", "/session", login).catch((/** @type {ApiError} */ refusal) => {
      throw refusal.status === 401 ? new Error(`${error.message}, and that is not ${error.status === 409 ? "its" : "an account's"} password`) : refusal;
    });
  }
  find(form, "[name=account]", HTMLElement).remove();
}

onSubmit("play", async (fields, button) => {
  const file = await readFile();
  if (fields.has("user")) await enter(fields);

  button.textContent = "Checking and compiling…";
  const game = gameSelect.value;
  const query = new URLSearchParams({ game, name: String(fields.get("name")) });
  const bot = await api("POST", `/bots?${query}`, file);
  const seats = Number(find(form, ".choices:not([hidden])", HTMLElement).dataset.seats);
  await startMatch({ game, bots: [bot.id, ...Array(seats - 1).fill(fields.get(`opponent-${game}`))] });
});

gameSelect.addEventListener("change", showGame);
addEventListener("pageshow", showGame);
