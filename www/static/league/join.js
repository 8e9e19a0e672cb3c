// Joining by code. A link to this page may carry the code after its #.

import { api } from "../api.js";
import { find, onSubmit } from "../page.js";
import { forgetOthersDrafts } from "../workbench/stash.js";

if (location.hash) {
  find(document, "[name=code]", HTMLInputElement).value = location.hash.slice(1);
  document.getElementsByName("nickname")[0]?.focus();
}

onSubmit("join", async (fields, _button, form) => {
  const joined = await api("POST", "/join", { code: fields.get("code"), nickname: fields.get("nickname") });
  forgetOthersDrafts(joined.user.id);
  const address = `/competitions/${joined.competition_id}`;
  if (!joined.personal_code) return location.assign(address);
  const welcome = find(document, "#joined", HTMLElement);
  find(welcome, "output", HTMLElement).textContent = joined.personal_code;
  find(welcome, "a", HTMLAnchorElement).href = address;
  // Going back must not show the code to the computer's next user.
  addEventListener("pagehide", () => welcome.remove());
  find(document, ".account-link", HTMLElement).textContent = joined.user.name;
  [form.hidden, welcome.hidden] = [true, false];
  welcome.focus();
});
