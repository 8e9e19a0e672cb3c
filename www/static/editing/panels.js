// The tabs beside an editor, which switch between the board and the manual, and the status next to them.

import { find } from "../page.js";

const status = find(document, "#run-status", HTMLElement);
const tabs = [...document.querySelectorAll(".bench [role=tab]")].filter((tab) => tab instanceof HTMLElement);

/** @param {string | null | undefined} id */
export function showPanel(id) {
  for (const tab of tabs) {
    const panel = `${tab.getAttribute("aria-controls")}`;
    tab.ariaSelected = `${panel === id}`;
    tab.tabIndex = panel === id ? 0 : -1;
    // Unlike a hidden panel, an invisible one keeps its size and its scroll position.
    document.getElementById(panel)?.toggleAttribute("inert", panel !== id);
  }
}

/**
 * @param {"busy" | "done" | "failed"} state
 * @param {string} words
 */
export function showStatus(state, words) {
  status.dataset.state = state;
  if (status.textContent !== words) status.textContent = words;
}

for (const [index, tab] of tabs.entries()) {
  tab.addEventListener("click", () => showPanel(tab.getAttribute("aria-controls")));
  tab.addEventListener("keydown", ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = step ? tabs.at((index + step) % tabs.length) : undefined;
    next?.focus();
    next?.click();
  });
}

// No link in the manual may take the reader away from their work.
for (const link of document.querySelectorAll(".bench .prose a[href]")) {
  const href = `${link.getAttribute("href")}`;
  const target = href.startsWith("#") ? document.getElementById(href.slice(1)) : null;
  if (!target) link.setAttribute("target", "_blank");
  link.addEventListener("click", (event) => {
    const panel = target?.closest("[role=tabpanel]");
    if (!target || !panel) return;
    event.preventDefault();
    showPanel(panel.id);
    panel.scrollTo({ top: target.offsetTop });
  });
}
