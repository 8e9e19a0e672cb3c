// Gives the snippet that embeds a match. Its form comes and goes with the match's result, so events are heard from above.

import { linkForOthers } from "./api.js";
import { find } from "./page.js";

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.id !== "embed") return;
  event.preventDefault();
  const address = await linkForOthers(form.dataset.path ?? "").catch(() => location.origin + form.dataset.path);
  const field = find(form, "textarea", HTMLTextAreaElement);
  field.value = `<iframe src="${address}" title="A match on fuelpit" width="800" height="600" style="max-width: 100%; border: 0" allowfullscreen loading="lazy"></iframe>`;
  field.hidden = false;
  field.focus();
  field.select();
  // `navigator.clipboard` does not exist over plain HTTP.
  find(form, "[role=status]", HTMLElement).textContent = document.execCommand("copy") ? "Copied. Paste it into a page's HTML." : "Copy this into a page's HTML.";
});
