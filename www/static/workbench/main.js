// The workbench: ties the editor to its draft and to the buttons.

import { api, request } from "../api.js";
import { download } from "../download.js";
import { createEditor } from "../editing/editor.js";
import { showProblems } from "../editing/problems.js";
import { ifAllowed } from "../editing/storage.js";
import { enter } from "../enter.js";
import { find, messageOf, onSubmit } from "../page.js";
import { DraftKeeper } from "./draft.js";
import { run } from "./run.js";
import { setUpSubmitting } from "./submit.js";

/** The id of the button that a stranger pressed, to be pressed again once they have logged in. */
const INTENT = "workbench intent";

const bench = find(document, ".bench", HTMLElement);
const { game = "", user, revision } = bench.dataset;
const form = find(document, "#run", HTMLFormElement);
const saved = { source: find(bench, "textarea", HTMLTextAreaElement).defaultValue, revision: Number(revision) };

const editor = createEditor(find(bench, ".editor", HTMLElement), "python", () => draft.changed());
const draft = new DraftKeeper(editor, game, user, saved);
draft.recover();
setUpSubmitting(editor, game);

const leaving = new AbortController();
addEventListener("beforeunload", (event) => draft.isAtRisk && event.preventDefault(), { signal: leaving.signal });

/**
 * @param {string} id
 * @param {() => void} act
 */
function onClick(id, act) {
  document.getElementById(id)?.addEventListener("click", act);
}

/** @param {string} intent */
function askToLogIn(intent) {
  const dialog = find(document, "#log-in-dialog", HTMLDialogElement);
  dialog.dataset.intent = intent;
  dialog.showModal();
  find(dialog, "input", HTMLElement).focus();
}

/** The text waits in this tab's stash. */
function comeBackLoggedIn() {
  ifAllowed(() => sessionStorage.setItem(INTENT, `${find(document, "#log-in-dialog", HTMLElement).dataset.intent}`));
  leaving.abort();
  location.reload();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!user) return askToLogIn("run-button");
  draft.sync();
  run(editor, game);
});

document.addEventListener("keydown", (event) => {
  // With Caps Lock on, the key is a capital.
  if (!(event.ctrlKey || event.metaKey) || !["Enter", "s", "S"].includes(event.key) || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  if (event.key !== "Enter") draft.sync();
  else if (!event.repeat) form.requestSubmit();
});

onClick("submit-button", () => (user ? find(document, "#submit-dialog", HTMLDialogElement).showModal() : askToLogIn("submit-button")));
onClick("download", () => download("bot.py", editor.text()));
onClick("join-link", () => leaving.abort());
onClick("start-again", async () => {
  if (!confirm("Replace your text with the starter bot? Undo brings it back.")) return;
  const list = find(document, "#problems", HTMLElement);
  try {
    editor.replace(await (await request(`/games/${game}/house/starter.py`)).text());
    showProblems(list, editor, []);
  } catch (error) {
    showProblems(list, editor, [{ severity: "error", message: messageOf(error) }]);
  }
});

onSubmit("log-in", (fields) => enter(fields).then(comeBackLoggedIn));
onSubmit("resume", (fields) => api("POST", "/session/code", { code: fields.get("code") }).then(comeBackLoggedIn));
onSubmit("enter", async (_fields, button) => {
  await api("POST", `/competitions/${button.value}/entrants`);
  location.reload();
});

const intent = ifAllowed(() => sessionStorage.getItem(INTENT));
ifAllowed(() => sessionStorage.removeItem(INTENT));
if (user && intent) document.getElementById(intent)?.click();
