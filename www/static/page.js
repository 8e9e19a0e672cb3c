// Helpers for the pages' scripts.

import { request } from "./api.js";

/**
 * Finds an element that the page's template is known to have.
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(parent, selector, type) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * Handles the form with this id, if the page has it. An error goes into the form's alert, and nothing typed is lost.
 * @param {string} id
 * @param {(fields: FormData, button: HTMLButtonElement, form: HTMLFormElement) => Promise<void>} handle
 */
export function onSubmit(id, handle) {
  const form = document.getElementById(id);
  if (!(form instanceof HTMLFormElement)) return;
  const alert = find(form, ".form-error", HTMLElement);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = event.submitter;
    if (form.ariaBusy === "true" || !(button instanceof HTMLButtonElement)) return;
    const label = button.textContent;
    form.ariaBusy = "true";
    alert.textContent = "";
    try {
      await handle(new FormData(form), button, form);
    } catch (error) {
      // What follows the first line, such as a traceback with its caret, has to keep its columns.
      const [sentence = "", ...details] = messageOf(error).split("\n");
      alert.textContent = sentence;
      if (details.length) alert.appendChild(document.createElement("pre")).textContent = details.join("\n");
    }
    form.ariaBusy = "false";
    button.textContent = label;
  });
}

/**
 * Shows what the server says only once in the form's `.secret`, or hides that.
 * @param {HTMLFormElement} form
 * @param {string | null} text
 */
export function showSecret(form, text) {
  const secret = find(form, ".secret", HTMLElement);
  find(secret, "output", HTMLElement).textContent = text;
  secret.hidden = text === null;
  if (text) secret.scrollIntoView({ block: "nearest" });
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Replaces one part of the page, if it has that part, with what the server would send now.
 * @param {string} id
 */
export async function refresh(id) {
  const stale = document.getElementById(id);
  if (!stale) return;
  const html = await (await request(location.href)).text();
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById(id);
  if (fresh) stale.replaceWith(fresh);
}
