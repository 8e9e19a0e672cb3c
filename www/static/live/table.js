// The page of a game in progress, in the arena or in the gateway: the board, the seats, and the invitation.

import { api, linkForOthers } from "../api.js";
import { enter } from "../enter.js";
import { mountLive } from "../live.js";
import { find, onSubmit } from "../page.js";

const board = find(document, "#live", HTMLElement);
const list = find(document, "#seats", HTMLElement);

/**
 * @param {import("./frames.js").Place} seat
 * @param {boolean} isYours
 */
function statusOf(seat, isYours) {
  if (isYours) return "you";
  if (!seat.by_hand) return "bot";
  return seat.vacant ? "waiting" : seat.out ? "left" : seat.present ? "here" : "away";
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(string | Node)} content
 */
function element(tag, className, ...content) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...content);
  return made;
}

/** @param {import("./frames.js").Table} table */
function showSeats({ you, seats }) {
  const items = seats.map((seat, index) => {
    const status = statusOf(seat, index === you);
    const tone = ["you", "here"].includes(status) ? "good" : ["away", "left"].includes(status) ? "bad" : "muted";
    const item = element("li", "entrant", element("span", "entrant-name", seat.name), element("span", `tag ${tone}`, status));
    item.dataset.seat = String(index);
    return item;
  });
  list.replaceChildren(...items);
  // Alone with bots, the board says it all.
  list.hidden = !seats.some((seat, index) => seat.by_hand && index !== you);

  document.getElementById("no-match")?.toggleAttribute("hidden", seats.length > 0);
  const headline = document.getElementById("headline");
  if (headline && seats.length <= 3) headline.textContent = seats.map((seat) => seat.name).join(" vs ");
  if (!seats.some((seat) => seat.vacant)) closeLobby();
}

function closeLobby() {
  // One who is just taking the last seat still needs the form, in case it has to show an error.
  document.querySelector(".lobby:not([aria-busy=true])")?.remove();
}

async function showInvitation() {
  const form = document.getElementById("invite");
  if (form) find(form, "input", HTMLInputElement).value = await linkForOthers(form.dataset.path ?? "");
}

onSubmit("invite", async (_fields, button, form) => {
  const link = find(form, "input", HTMLInputElement);
  link.select();
  // A classroom's server speaks plain HTTP, where pages have no other way to the clipboard.
  await (isSecureContext ? navigator.clipboard.writeText(link.value) : document.execCommand("copy"));
  setTimeout(() => (button.textContent = "Copied"));
});

onSubmit("sit", async (fields, _button, form) => {
  if (fields.has("user")) {
    await enter(fields);
    form.querySelector("[name=account]")?.remove();
  }
  const { url } = await api("POST", `/tables/${form.dataset.table}/seats`, { key: fields.get("key") });
  location.replace(url);
});

mountLive(board, {
  url: board.dataset.socket ?? "",
  onFrame(frame) {
    if (frame.type === "table") showSeats(frame);
    if (frame.type === "end") closeLobby();
  },
});
await showInvitation();
