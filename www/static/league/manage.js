// What an organiser does.

import { api } from "../api.js";
import { onSubmit, showSecret } from "../page.js";
import { competitionId } from "./events.js";
import { update } from "./live.js";
import { planFrom } from "./plan.js";

const competition = `/competitions/${competitionId}`;

onSubmit("door", async () => {
  if (!confirm("Change the join code? The old one stops working. Those who have joined stay in.")) return;
  await api("PATCH", competition, { new_join_code: true });
  await update();
});

onSubmit("start", async (fields, _button, form) => {
  await api("POST", `${competition}/tournaments`, { name: fields.get("name") || null, ...planFrom(fields) });
  form.reset();
  await update();
  document.getElementById("news")?.scrollIntoView({ block: "nearest" });
});

onSubmit("cancel", async (_fields, _button, form) => {
  if (!confirm("Cancel the tournament? What it has played is kept, but it cannot go on.")) return;
  await api("POST", `/tournaments/${form.dataset.tournament}/cancel`);
  await update();
});

onSubmit("phase", async (_fields, button) => {
  if (button.dataset.ask && !confirm(button.dataset.ask)) return;
  await api("PATCH", competition, { phase: button.value });
  await update();
});

onSubmit("roster", async (_fields, button, form) => {
  const subject = button.closest("[data-name]");
  if (!(subject instanceof HTMLElement)) return;
  const { name, member, entrant } = subject.dataset;
  const path = member ? `${competition}/members/${member}` : `/entrants/${entrant}`;
  showSecret(form, null);
  switch (button.value) {
    case "rename": {
      const chosen = prompt(`A new name for ${name}:`, name);
      if (chosen !== null) await api("PATCH", path, member ? { nickname: chosen } : { name: chosen });
      break;
    }
    case "reset":
      if (!confirm(`Log ${name} out everywhere, and replace their personal code?`)) return;
      showSecret(form, `${name}: ${(await api("POST", `${path}/code`)).personal_code}`);
      break;
    case "remove":
      if (!confirm(`Remove ${name}? A student's account and bots are deleted too, which cannot be undone.`)) return;
      await api("DELETE", path);
      break;
    case "disqualify":
      if (!confirm(`Disqualify ${name}? The ratings are recomputed without them. You can restore them later.`)) return;
      await api("PATCH", path, { status: "disqualified" });
      break;
    case "restore":
      await api("PATCH", path, { status: "active" });
  }
  await update();
});
