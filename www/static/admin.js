// The admin's pages.

import { api, linkForOthers } from "./api.js";
import { find, onSubmit, refresh, showSecret } from "./page.js";

onSubmit("policy", async (fields, _button, form) => {
  const status = find(form, "[role=status]", HTMLElement);
  status.textContent = "";
  const choices = [...fields].map(([key, value]) => [key, key === "sign_up" ? value : value === "" ? null : Number(value)]);
  await api("PATCH", "/admin/policy", Object.fromEntries(choices));
  status.textContent = "Saved.";
});

onSubmit("invitations", async (fields, button, form) => {
  showSecret(form, null);
  if (button.name === "remove") {
    await api("DELETE", `/admin/invitations/${button.value}`);
  } else {
    const { link } = await api("POST", "/admin/invitations", { role: fields.get("role"), uses: Number(fields.get("uses")) });
    showSecret(form, await linkForOthers(link));
  }
  await refresh("invitation-list");
});

onSubmit("announcements", async (fields, button, form) => {
  if (button.name === "remove") {
    await api("DELETE", `/announcements/${button.value}`);
  } else {
    await api("POST", "/announcements", { text: fields.get("text") });
    form.reset();
  }
  await refresh("announcement-list");
});

onSubmit("accounts", async (_fields, button, form) => {
  const row = button.closest("li");
  if (!row) return;
  const path = `/admin/users/${row.dataset.id}`;
  showSecret(form, null);
  if (button.value === "reset") {
    showSecret(form, await linkForOthers((await api("POST", `${path}/reset`)).link));
  } else if (button.value === "role") {
    await api("PATCH", path, { role: find(row, "select", HTMLSelectElement).value });
  } else if (button.value !== "delete") {
    await api("PATCH", path, { banned: button.value === "ban" });
  } else if (confirm(`Delete ${row.dataset.name}, with all their bots? This cannot be undone.`)) {
    await api("DELETE", path);
  }
  await refresh("account-list");
});

onSubmit("suspensions", async (_fields, button) => {
  await api("DELETE", `/admin/suspensions/${button.value}`);
  await refresh("suspension-list");
});

onSubmit("quarantines", async (_fields, button) => {
  await api("DELETE", `/admin/quarantines/${button.value}`);
  await refresh("quarantine-list");
});
