// The VGDL page: checks a description and a level as they are typed, and plays them on the engine in the browser.

import { download } from "./download.js";
import { createEditor } from "./editing/editor.js";
import { showPanel, showStatus } from "./editing/panels.js";
import { showProblems } from "./editing/problems.js";
import { ifAllowed } from "./editing/storage.js";
import { mountLocal } from "./live.js";
import { find, messageOf } from "./page.js";
import init, { checkVgdl, vgdlGames, vgdlTexts } from "./viewer.js";

const CHECK_AFTER_MS = 250;
/** Each account has its own, since computers are shared. */
const KEY = `vgdl ${find(document, ".bench", HTMLElement).dataset.user ?? "stranger"}`;

const form = find(document, "#load", HTMLFormElement);
const board = find(document, "#board", HTMLElement);

/** @type {Awaited<ReturnType<typeof mountLocal>> | undefined} */
let play;
/** One mount must end before the next begins. */
let refreshing = Promise.resolve(false);
let timer = 0;
/** True while the text of another tab is being copied in. */
let isFollowing = false;

await init({ module_or_path: "/static/viewer_bg.wasm" }).catch((error) => {
  showStatus("failed", "The engine did not load. Check the connection, and reload the page.");
  throw error;
});
find(form, "[name=game]", HTMLSelectElement).append(...vgdlGames().map((name) => new Option(name)));

/** @type {{texts: string[], origin: [string, string]}} The origin is the built-in game and level that were loaded last. */
const opening = ifAllowed(() => JSON.parse(`${localStorage.getItem(KEY)}`)) ?? { texts: vgdlTexts(vgdlGames()[0], "0"), origin: [vgdlGames()[0], "0"] };
let { origin } = opening;

const files = ["game", "level"].map((name, index) => {
  const frame = find(document, `#${name}-editor`, HTMLElement);
  find(frame, "textarea", HTMLTextAreaElement).value = opening.texts[index];
  find(form, `[name=${name}]`, HTMLSelectElement).value = origin[index];
  const editor = createEditor(frame, name === "game" ? "vgdl" : "text", changed);
  find(document, `#${name}-download`, HTMLElement).addEventListener("click", () => download(`${name}.txt`, editor.text()));
  return { editor, list: find(document, `#${name}-problems`, HTMLElement), isLevel: name === "level" };
});

const texts = () => files.map(({ editor }) => editor.text());

/** @param {string[]} wanted */
function show(wanted) {
  for (const [index, { editor }] of files.entries()) if (editor.text() !== wanted[index]) editor.replace(wanted[index]);
}

function changed() {
  if (!isFollowing) ifAllowed(() => localStorage.setItem(KEY, JSON.stringify({ texts: texts(), origin })));
  clearTimeout(timer);
  timer = setTimeout(refresh, CHECK_AFTER_MS);
}

/** Resolves to whether the board now has the game as it is written. */
function refresh() {
  clearTimeout(timer);
  return (refreshing = refreshing.then(checkAndMount).catch((error) => (showStatus("failed", messageOf(error)), false)));
}

async function checkAndMount() {
  const [game, level] = texts();
  const mistakes = checkVgdl(game, level);
  for (const { editor, list, isLevel } of files) {
    const own = mistakes.filter(({ isInLevel }) => isInLevel === isLevel);
    showProblems(list, editor, own.map(({ isError, line, message }) => ({ severity: isError ? "error" : "warning", line, message })));
  }
  const errors = mistakes.filter(({ isError }) => isError).length;
  if (errors) {
    showStatus("failed", `${counted(errors, "error")}.${play ? " The board has the last game that worked." : ""}`);
    return false;
  }
  play?.close();
  play = undefined;
  // A setting with no line break would be the name of something built in.
  const ended = (/** @type {string} */ text) => (text.endsWith("\n") ? text : `${text}\n`);
  play = await mountLocal(board, { settings: { game: ended(game), level: ended(level) } });
  showStatus("done", mistakes.length ? `Ready to play, with ${counted(mistakes.length, "warning")}.` : "Ready to play.");
  return true;
}

/**
 * @param {number} count
 * @param {string} noun
 */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

async function start() {
  if (!(await refresh())) return document.querySelector(".problem.error")?.scrollIntoView({ block: "nearest" });
  showPanel("board-panel");
  play?.focus();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const fields = new FormData(form);
  const isEdited = vgdlTexts(...origin).some((text, index) => text !== texts()[index]);
  if (isEdited && !confirm("Replace your description and your level? Undo brings each back.")) return;
  origin = [`${fields.get("game")}`, `${fields.get("level")}`];
  show(vgdlTexts(...origin));
});

// Tabs follow each other, so none overwrites what was typed in another.
addEventListener("storage", ({ key, newValue }) => {
  if (key !== KEY || !newValue) return;
  const other = JSON.parse(newValue);
  origin = other.origin;
  isFollowing = true;
  show(other.texts);
  isFollowing = false;
});

find(document, "#play-button", HTMLElement).addEventListener("click", start);
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  start();
});
refresh();
