// The form that takes a bot's file, an opponent and, if need be, a name and password, and starts a match.

import { ApiError, api, startMatch } from "./api.js";
import { find, onSubmit } from "./page.js";

const LARGEST_FILE = 16 * 1024 * 1024;

const form = find(document, "#play", HTMLFormElement);
const dropzone = find(form, ".dropzone", HTMLElement);
const fileInput = find(form, "[name=file]", HTMLInputElement);
const nameInput = find(form, "[name=name]", HTMLInputElement);
const gameSelect = find(form, "[name=game]", HTMLSelectElement);
let suggestedName = "";

async function showFile() {
  const file = fileInput.files?.[0];
  if (!file) return;
  find(dropzone, "strong", HTMLElement).textContent = file.name;
  find(dropzone, "small", HTMLElement).textContent = `${Math.ceil(file.size / 1000)} kB · drop or click to change`;
  find(form, ".form-error", HTMLElement).textContent = "";
  if (nameInput.value === suggestedName) {
    suggestedName = [...file.name.replace(/^@+|\.[^.]*$/g, "")].slice(0, nameInput.maxLength).join("");
    nameInput.value = suggestedName;
  }
  if (file.size <= LARGEST_FILE) selectGameOf(await file.text().catch(() => ""));
}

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
  const file = fileInput.files?.[0];
  if (!file) return;
  // The server would refuse it too, but a browser that is still sending does not show the answer.
  if (file.size > LARGEST_FILE) throw new Error("the file is larger than the limit of 16 MiB; build it with --release");
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error("the file has changed since it was chosen, or is a folder; choose it again, or zip the folder");
  });
  if (fields.has("user")) await enter(fields);

  button.textContent = "Checking and compiling…";
  const game = gameSelect.value;
  const query = new URLSearchParams({ game, name: nameInput.value });
  const bot = await api("POST", `/bots?${query}`, new Blob([bytes]));
  const seats = Number(find(form, ".choices:not([hidden])", HTMLElement).dataset.seats);
  await startMatch({ game, bots: [bot.id, ...Array(seats - 1).fill(fields.get(`opponent-${game}`))] });
});

// A file may be dropped anywhere on the page.
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  dropzone.classList.add("dragging");
});
addEventListener("dragleave", () => dropzone.classList.remove("dragging"));
addEventListener("drop", (event) => {
  dropzone.classList.remove("dragging");
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  fileInput.files = event.dataTransfer.files;
  showFile();
  form.scrollIntoView({ block: "nearest" });
});
fileInput.addEventListener("change", showFile);
gameSelect.addEventListener("change", showGame);
// The browser restores the fields when the user comes back to the page.
addEventListener("pageshow", () => {
  showFile();
  showGame();
});
