// Shows the admins' announcements, except those that this browser has dismissed.

import { api } from "./api.js";
import { find } from "./page.js";

const KEY = "dismissed announcements";
const board = find(document, "#announced", HTMLElement);

/** @returns {string[]} */
const dismissed = () => (localStorage.getItem(KEY) ?? "").split(" ");

async function show() {
  /** @type {{items: {id: number, text: string, created_at: number}[]}} */
  const { items } = await api("GET", "/announcements?limit=5");
  // Another arena may once have had this address, and the same ids.
  const marked = items.map(({ id, text, created_at }) => ({ text, mark: `${id}@${created_at}` }));
  const lines = marked.filter(({ mark }) => !dismissed().includes(mark)).map(({ text, mark }) => {
    const line = document.createElement("p");
    const button = Object.assign(document.createElement("button"), { textContent: "×", ariaLabel: "Dismiss" });
    button.addEventListener("click", () => {
      localStorage.setItem(KEY, [...dismissed().slice(-50), mark].join(" "));
      line.remove();
    });
    line.append(Object.assign(document.createElement("span"), { textContent: text }), button);
    return line;
  });
  board.replaceChildren(...lines);
}

// A page is of use without them, so a failure here shows nothing.
const showIfVisible = () => document.hidden || show().catch(() => {});
showIfVisible();
setInterval(showIfVisible, 30_000);
