// Logging in and out, and API tokens.

import { api } from "./api.js";
import { find, onSubmit, refresh } from "./page.js";

onSubmit("log-in", async (fields, button) => {
  await api("POST", button.value, { name: fields.get("user"), password: fields.get("password") });
  location.reload();
});

onSubmit("log-out", async () => {
  await api("DELETE", "/session");
  location.assign("/");
});

onSubmit("tokens", async (fields, button, form) => {
  const secret = find(form, ".secret", HTMLElement);
  secret.hidden = true;
  if (button.name === "revoke") {
    await api("DELETE", `/tokens/${button.value}`);
  } else {
    const { token } = await api("POST", "/tokens", { label: fields.get("label") });
    form.reset();
    find(secret, "output", HTMLElement).textContent = token;
    secret.hidden = false;
  }
  await refresh("token-list");
});
