// Turns a text area into an editor: CodeMirror if the build has it, and a plain one otherwise.

import { richEditor } from "../codemirror.js";
import { find } from "../page.js";
import { plainEditor } from "./plain.js";

/** @typedef {import("../codemirror.js").Editor} Editor */

/**
 * @param {HTMLElement} frame an `.editor` that holds the text area
 * @param {import("../codemirror.js").Options["language"]} language
 * @param {() => void} onChange
 * @returns {Editor}
 */
export function createEditor(frame, language, onChange) {
  const area = find(frame, "textarea", HTMLTextAreaElement);
  frame.dataset.kind = richEditor ? "rich" : "plain";
  if (!richEditor) return plainEditor(area, onChange);
  const host = document.createElement("div");
  area.replaceWith(host);
  return richEditor(host, { text: area.value, label: area.ariaLabel ?? "", language, onChange });
}
