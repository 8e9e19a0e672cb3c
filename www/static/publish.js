// Opens a bot's code and logs to others, or closes them again.

import { api } from "./api.js";
import { onSubmit } from "./page.js";

onSubmit("publish", async (_fields, button, form) => {
  await api("PATCH", `/bots/${form.dataset.bot}`, { published: button.value === "true" });
  location.reload();
});
