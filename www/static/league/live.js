// Keeps a page up to date. Each part with an id and `data-live="TOPICS"` is refilled when one of those topics changes.

import { ApiError, request } from "../api.js";
import { listen } from "./events.js";

/** Spares a laptop that serves a whole class. */
const PAUSE_MS = 1500;
const TIME_FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const parts = [...document.querySelectorAll("[data-live]")];
const topics = new Set(parts.flatMap((part) => part.getAttribute("data-live")?.split(" ") ?? []));
/** Each part as the server last sent it. */
const sent = new Map(parts.map((part) => [part, part.innerHTML]));
/** What the user has typed or chosen, by the id of the field. @type {Map<string, string>} */
const typed = new Map();
let [asked, shown, isStale, isFollowing] = [0, 0, false, false];

/** @param {Document} page */
const shapeOf = (page) => page.getElementById("competition")?.dataset.shape;

function showTimes() {
  for (const time of document.querySelectorAll("time")) time.textContent = TIME_FORMAT.format(1000 * Number(time.dataset.at));
}

/**
 * @param {Element} part
 * @param {Element} fresh
 */
function refill(part, fresh) {
  const focusedId = part.contains(document.activeElement) ? document.activeElement?.id : undefined;
  sent.set(part, fresh.innerHTML);
  part.replaceChildren(...fresh.childNodes);
  for (const field of [...part.querySelectorAll("input"), ...part.querySelectorAll("select")]) {
    field.value = typed.get(field.id) ?? field.value;
  }
  if (focusedId) document.getElementById(focusedId)?.focus({ preventScroll: true });
}

/** Brings every part up to date now. */
export async function update() {
  const number = ++asked;
  const page = new DOMParser().parseFromString(await (await request(location.href)).text(), "text/html");
  if (number < shown) return;
  shown = number;
  if (shapeOf(page) !== shapeOf(document)) return location.reload();
  for (const part of parts) {
    const fresh = page.getElementById(part.id);
    if (fresh && fresh.innerHTML !== sent.get(part)) refill(part, fresh);
  }
  showTimes();
}

async function follow() {
  isFollowing = true;
  while (isStale) {
    isStale = false;
    await update().catch((error) => {
      // The visitor has been logged out or removed, and the page will say so.
      if (error instanceof ApiError && [401, 403, 404].includes(error.status)) location.reload();
    });
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
  isFollowing = false;
}

document.addEventListener("input", ({ target }) => {
  if ((target instanceof HTMLInputElement || target instanceof HTMLSelectElement) && target.id) typed.set(target.id, target.value);
});
listen((news) => {
  isStale ||= news.some((topic) => topic === "competition" || topics.has(topic));
  if (!isFollowing) follow();
});
showTimes();
