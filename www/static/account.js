// Logging in and out, invitations, passwords and API tokens.

import { api } from "./api.js";
import { onSubmit, refresh, showSecret } from "./page.js";
import { forgetDrafts } from "./workbench/stash.js";

onSubmit("log-in", async (fields, button) => {
  await api("POST", button.value, { name: fields.get("user"), password: fields.get("password") });
  location.reload();
});

onSubmit("resume", async (fields) => {
  const { classroom_id } = await api("POST", "/session/code", { code: fields.get("code") });
  location.assign(`/competitions/${classroom_id}`);
});

onSubmit("welcome", async (fields) => {
  const [secret, password] = [location.hash.slice(1), fields.get("password")];
  const { admin } = fields.has("user")
    ? await api("POST", "/users", { name: fields.get("user"), password, invitation: secret })
    : await api("POST", "/password", { password, reset: secret });
  location.replace(admin ? "/admin" : "/");
});

onSubmit("password", async (fields, _button, form) => {
  showSecret(form, null);
  await api("POST", "/password", { current: fields.get("current"), password: fields.get("password") });
  form.reset();
  showSecret(form, "The password has been changed.");
  await refresh("token-list");
});

onSubmit("delete-account", async () => {
  if (!confirm("Delete your account, with all your bots? This cannot be undone.")) return;
  await api("DELETE", "/me");
  forgetDrafts();
  location.assign("/");
});

onSubmit("log-out", async () => {
  await api("DELETE", "/session");
  forgetDrafts();
  location.assign("/");
});

onSubmit("tokens", async (fields, button, form) => {
  showSecret(form, null);
  if (button.name === "revoke") {
    await api("DELETE", `/tokens/${button.value}`);
  } else {
    const { token } = await api("POST", "/tokens", { label: fields.get("label") });
    form.reset();
    showSecret(form, token);
  }
  await refresh("token-list");
});
