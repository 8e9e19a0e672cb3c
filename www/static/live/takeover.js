// The form under a replay that takes a seat at the turn that is shown.

import { api } from "../api.js";
import { find, onSubmit } from "../page.js";

const viewer = find(document, "#viewer", HTMLElement);
const form = find(document, "#takeover", HTMLFormElement);
const button = find(form, "button", HTMLButtonElement);

/** Nothing is left to play after a game's last turn, so the latest offer is the turn before. */
function turn() {
  const last = Number(viewer.dataset.turns) - ("stopped" in form.dataset ? 0 : 1);
  return Math.max(0, Math.min(Number(viewer.dataset.turn), last));
}

function follow() {
  form.hidden = viewer.dataset.turn === undefined;
  if (!form.hidden) button.textContent = `Play from turn ${turn().toLocaleString("en")}`;
}

new MutationObserver(follow).observe(viewer, { attributeFilter: ["data-turn"] });
follow();

onSubmit("takeover", async (fields) => {
  const { url } = await api("POST", `/matches/${form.dataset.match}/takeover`, { turn: turn(), seat: Number(fields.get("seat")) });
  location.assign(url);
});
