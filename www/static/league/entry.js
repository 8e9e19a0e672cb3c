// What an entrant does: entering, submitting, practising and forming a team.

import { api } from "../api.js";
import { setUpDropzone } from "../dropzone.js";
import { find, onSubmit } from "../page.js";
import { competitionId } from "./events.js";
import { update } from "./live.js";

const entrant = `/entrants/${document.querySelector("[data-entrant]")?.getAttribute("data-entrant")}`;
const readFile = document.querySelector(".dropzone") && setUpDropzone(find(document, "#entry", HTMLFormElement));

onSubmit("enter", async () => {
  await api("POST", `/competitions/${competitionId}/entrants`);
  await update();
});

onSubmit("entry", async (fields, button, form) => {
  const file = await readFile?.();
  button.textContent = "Checking…";
  const query = new URLSearchParams({ game: `${form.dataset.game}`, name: `${fields.get("name")}`, competition_id: `${competitionId}` });
  const bot = await api("POST", `/bots?${query}`, file);
  // A browser does not notice when the same file is chosen again, though it has been edited since.
  const picker = find(form, "[name=file]", HTMLInputElement);
  picker.value = "";
  picker.dispatchEvent(new Event("change"));
  if (button.value === "submit") await api("POST", `${entrant}/submissions`, { bot: bot.id });
  await update();
});

onSubmit("versions", async (_fields, button) => {
  if (button.name !== "status") {
    await api("POST", `${entrant}/submissions`, { bot: Number(button.value) });
  } else if (button.value === "active" || confirm("Withdraw? You forfeit what is left of any running tournament.")) {
    await api("PATCH", entrant, { status: button.value });
  }
  await update();
});

onSubmit("practice", async (fields, _button, form) => {
  const others = Array(Number(form.dataset.seats) - 1).fill(fields.get("opponent") ?? fields.get("bot"));
  const { id } = await api("POST", `/matches?competition_id=${competitionId}`, { game: form.dataset.game, bots: [fields.get("bot"), ...others] });
  location.assign(`/matches/${id}`);
});

onSubmit("team", async (fields, button, form) => {
  const question = button.value === "join"
    ? "Join that team? Its entry replaces yours, and teammates can read each other's code."
    : "Leave the team, and go on alone?";
  if (button.value === "rename") {
    await api("PATCH", entrant, { name: fields.get("name") });
  } else if (confirm(question)) {
    await api("PUT", `/competitions/${competitionId}/members/${form.dataset.user}/team`, { team_code: fields.get("team_code") });
  }
  await update();
});

onSubmit("combine", async (fields) => {
  await api("POST", `${entrant}/combinations`, { bots: fields.getAll("bot").filter(Boolean).map(Number), name: fields.get("name") });
  await update();
});
