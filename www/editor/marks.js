// Marks the lines that have an error or a warning. A mark moves with its line as the text is edited.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/** @type {import("@codemirror/state").StateEffectType<import("../types/codemirror.js").Mark[]>} */
export const setMarks = StateEffect.define();

/**
 * The line with this number, or the nearest if the text has become shorter.
 * @param {import("@codemirror/state").EditorState} state
 * @param {number} number
 */
export function lineAt({ doc }, number) {
  return doc.line(Math.max(1, Math.min(number, doc.lines)));
}

export const marks = StateField.define({
  create: () => Decoration.none,
  update(marked, { effects, changes, state }) {
    const lines = effects.find((effect) => effect.is(setMarks))?.value;
    if (!lines) return marked.map(changes);
    const decorate = (/** @type {import("../types/codemirror.js").Mark} */ { line, severity }) =>
      Decoration.line({ class: `marked-${severity}` }).range(lineAt(state, line).from);
    return Decoration.set(lines.map(decorate), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
