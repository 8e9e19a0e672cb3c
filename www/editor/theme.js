// The editor's look. It is made of the site's tokens, which reach into a shadow root and follow the theme.

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/**
 * @param {string} token
 * @param {number} percent
 */
const tint = (token, percent) => `color-mix(in srgb, var(--${token}) ${percent}%, transparent)`;

const surfaces = EditorView.theme({
  "&": { height: "100%", color: "var(--text)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "inherit", lineHeight: "inherit" },
  ".cm-content": { padding: "8px 0" },
  ".cm-line": { padding: "0 8px" },
  // The rest of a wrapped line hangs far enough in not to be taken for a statement.
  ".cm-lineWrapping .cm-line": { "--hang": "min(14ch, 12vw)", paddingLeft: "calc(8px + var(--hang))", textIndent: "calc(-1 * var(--hang))" },
  ".cm-cursor": { borderLeft: "2px solid var(--text)" },
  ".cm-gutters": { border: "0", background: "var(--panel)", color: "var(--muted)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "calc(3ch + 16px)", padding: "0 8px" },
  ".cm-activeLine": { background: "none" },
  "&.cm-focused .cm-activeLine": { background: tint("text", 4) },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": { background: tint("info", 24) },
  "&.cm-focused .cm-matchingBracket, .cm-searchMatch": { background: tint("fuel", 28) },
  ".cm-line.marked-warning, &.cm-focused .cm-line.marked-warning": { background: "var(--marked-warning)" },
  ".cm-line.marked-error, &.cm-focused .cm-line.marked-error": { background: "var(--marked-error)" },
  ".cm-panels, .cm-tooltip": { borderColor: "var(--border)", background: "var(--raised)", color: "var(--text)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--fuel)", color: "var(--on-fuel)" },
  ".cm-panel.cm-search": { fontFamily: "var(--font)", fontSize: "1.125rem" },
  ".cm-panel.cm-search [name=close]": { color: "inherit" },
  ".cm-textfield, .cm-button": { border: "1px solid var(--edge)", background: "var(--field)", color: "inherit" },
});

const words = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--accent)", fontWeight: "600" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null, tags.escape], color: "var(--bad)" },
  { tag: [tags.className, tags.function(tags.definition(tags.variableName))], color: "var(--info)", fontWeight: "600" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: "var(--info)" },
  { tag: tags.definition(tags.propertyName), color: "var(--good)" },
  { tag: [tags.comment, tags.meta], color: "var(--muted)", fontStyle: "italic" },
]);

export const theme = [surfaces, syntaxHighlighting(words)];
