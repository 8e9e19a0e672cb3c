// CodeMirror, set up for our pages. The build bundles it as /static/codemirror.js.

import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap, completionKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore, isolateHistory } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { EditorView, drawSelection, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { lineAt, marks, setMarks } from "./marks.js";
import { theme } from "./theme.js";
import { vgdl } from "./vgdl.js";

/** Any other key ends the pause sooner. */
const TAB_PAUSE_MS = 60_000;
/** On a phone, code is easier to scroll than to read in pieces. */
const NARROWEST_WRAPPED_PX = 480;

const LANGUAGES = {
  // Enter never takes a suggestion: at the end of a line, a beginner means a new line.
  python: [python(), closeBrackets(), autocompletion({ defaultKeymap: false, icons: false }), bracketMatching()],
  vgdl,
  text: [],
};

const KEYS = keymap.of([
  ...completionKeymap.filter(({ key }) => key !== "Enter"),
  ...closeBracketsKeymap,
  // Mod-Enter is the page's, which runs the text.
  ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
  ...searchKeymap,
  ...historyKeymap,
  { key: "Tab", run: (view) => acceptCompletion(view) || indentMore(view), shift: indentLess },
]);

/** CodeMirror lets Tab leave after Escape too, but only for two seconds, and not if Escape had something to close. */
const ESCAPE_FREES_TAB = EditorView.domEventObservers({
  keydown(event, view) {
    if (event.key === "Escape") view.setTabFocusMode(TAB_PAUSE_MS);
  },
});

/** Left to replace a selection itself, Chromium keeps its look in an inline style, which our policy reports as an error. */
const TYPE_OVER_SELECTION = EditorView.domEventHandlers({
  beforeinput({ inputType, data, cancelable }, view) {
    const { state } = view;
    const { from, to, empty } = state.selection.main;
    if (inputType !== "insertText" || !data || !cancelable || empty) return false;
    const insert = () => state.update(state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    // A bracket or a quote goes round the selection.
    if (!state.facet(EditorView.inputHandler).some((handle) => handle(view, from, to, data, insert))) view.dispatch(insert());
    return true;
  },
});

/** @type {NonNullable<typeof import("../types/codemirror.js").richEditor>} */
export function richEditor(host, { text, label, language, onChange }) {
  // In a shadow root CodeMirror constructs its style sheet. Elsewhere it adds a <style>, which our policy forbids.
  const root = host.attachShadow({ mode: "open" });
  const view = new EditorView({
    doc: text,
    parent: root,
    root,
    extensions: [
      marks,
      lineNumbers(),
      history(),
      drawSelection(),
      highlightActiveLine(),
      highlightSpecialChars(),
      indentOnInput(),
      indentUnit.of("    "),
      search({ top: true }),
      KEYS,
      ESCAPE_FREES_TAB,
      TYPE_OVER_SELECTION,
      LANGUAGES[language],
      language !== "text" && host.clientWidth >= NARROWEST_WRAPPED_PX ? EditorView.lineWrapping : [],
      theme,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && onChange()),
    ],
  });

  return {
    text: () => view.state.doc.toString(),
    replace(insert) {
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({ changes, selection: { anchor: 0 }, scrollIntoView: true, annotations: isolateHistory.of("full") });
    },
    mark(lines) {
      // The list of problems takes its room from the editor, and must not cover the line that is being typed.
      const typed = view.state.doc.lineAt(view.state.selection.main.head).number;
      view.dispatch({ effects: setMarks.of(lines), scrollIntoView: view.hasFocus && lines.some(({ line }) => line === typed) });
    },
    reveal(line) {
      view.dispatch({ effects: EditorView.scrollIntoView(lineAt(view.state, line).from, { y: "nearest", yMargin: 80 }) });
    },
    goTo(number) {
      const line = lineAt(view.state, number);
      view.dispatch({ selection: { anchor: line.to - line.text.trimStart().length }, scrollIntoView: true });
      view.focus();
    },
  };
}
