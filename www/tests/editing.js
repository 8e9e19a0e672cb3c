// Helpers for the pages that have an editor.

import { join } from "node:path";
import { root } from "./harness.js";

export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

/** Reloads the page as a build without npm serves it. */
export async function withoutBundle(page) {
  await page.context().route("**/static/codemirror.js", (route) => route.fulfill({ path: join(root, "www/editor/absent.js") }));
  await page.reload();
}

/** Either kind of editor, once it is ready. */
export const editorOf = (page, label) => page.locator(".editor[data-kind]").getByRole("textbox", { name: label, exact: true });

/** Replaces the text as a paste would. */
export async function write(editor, text) {
  await editor.press("ControlOrMeta+a");
  await editor.page().keyboard.insertText(text);
}

/** The name and the text of the file that a button saves. */
export async function downloaded(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return [file.suggestedFilename(), Buffer.concat(await (await file.createReadStream()).toArray()).toString()];
}

/** The numbers of the marked lines, in a text that is short enough to be all on the page. */
export function markedLines(frame, severity = "error") {
  return frame.locator(`.marked-${severity}`).evaluateAll((lines) => lines.map((line) => [...line.parentNode.children].indexOf(line) + 1));
}
