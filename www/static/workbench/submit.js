// Submit: makes the editor's text an upload, and enters it in a competition.

import { api } from "../api.js";
import { find, onSubmit } from "../page.js";

/**
 * @param {import("../editing/editor.js").Editor} editor
 * @param {string} game
 */
export function setUpSubmitting(editor, game) {
  const dialog = document.getElementById("submit-dialog");
  if (!dialog) return;
  const [choices, done] = [find(dialog, "#submit-form", HTMLElement), find(dialog, "#submitted", HTMLElement)];
  dialog.addEventListener("close", () => ([choices.hidden, done.hidden] = [false, true]));

  onSubmit("submit-form", async (fields, button) => {
    const competition = `${fields.get("competition") ?? ""}`;
    const query = new URLSearchParams({ game, name: `${fields.get("name")}` });
    button.textContent = "Checking…";
    // Entering again changes nothing, and tells us the entrant.
    const entrant = competition && (await api("POST", `/competitions/${competition}/entrants`));
    if (entrant) query.set("competition_id", competition);
    const bot = await api("POST", `/bots?${query}`, new Blob([editor.text()]));
    if (entrant) await api("POST", `/entrants/${entrant.id}/submissions`, { bot: bot.id });

    find(done, "p", HTMLElement).textContent = `${bot.name} v${bot.version} is ${entrant ? "now your entry" : "now one of your bots"}.`;
    const link = find(done, "a", HTMLAnchorElement);
    [link.href, link.textContent] = entrant ? [`/competitions/${competition}`, "See the leaderboard"] : [`/bots/${bot.id}`, "See its page"];
    [choices.hidden, done.hidden] = [true, false];
    done.focus();
  });
}
