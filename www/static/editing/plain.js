// The editor of a build without CodeMirror: a text area with line numbers, marks and indentation.

const INDENT = "    ";

/**
 * @param {HTMLTextAreaElement} area
 * @param {() => void} onChange
 * @returns {import("./editor.js").Editor}
 */
export function plainEditor(area, onChange) {
  // One row for each line lies behind the text, and holds its number and its mark.
  const rows = Object.assign(document.createElement("div"), { className: "editor-rows", ariaHidden: "true" });
  area.before(rows);
  const follow = () => void (rows.style.translate = `0 ${-area.scrollTop}px`);
  const lines = () => area.value.split("\n");

  /** @param {import("../codemirror.js").Mark[]} marks */
  function draw(marks) {
    rows.replaceChildren();
    lines().forEach(() => rows.append(document.createElement("div")));
    for (const { line, severity } of marks) rows.children[line - 1]?.classList.add(`marked-${severity}`);
  }

  /** @param {number} line */
  function reveal(line) {
    const row = rows.children[line - 1];
    if (row instanceof HTMLElement) area.scrollTop = row.offsetTop - area.clientHeight / 2;
  }

  area.addEventListener("scroll", follow);
  area.addEventListener("input", () => {
    // The marks would be on the wrong lines now.
    if (lines().length !== rows.childElementCount) draw([]);
    onChange();
  });
  helpToIndent(area);
  draw([]);

  return {
    text: () => area.value,
    replace(text) {
      const focused = document.activeElement;
      area.focus({ preventScroll: true });
      area.select();
      type(area, text);
      area.setSelectionRange(0, 0);
      area.scrollTop = 0;
      area.blur();
      if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    },
    mark: draw,
    reveal,
    goTo(line) {
      const start = lines().slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
      area.focus();
      area.setSelectionRange(start, start);
      reveal(line);
    },
  };
}

/**
 * Tab and Shift+Tab indent, unless Escape came just before, and Enter keeps the indentation.
 * @param {HTMLTextAreaElement} area
 */
function helpToIndent(area) {
  let tabLeaves = false;
  area.addEventListener("keydown", (event) => {
    if (event.key === "Shift" || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const { value, selectionStart, selectionEnd } = area;
    const lineStart = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
    if (event.key === "Enter") {
      const before = value.slice(lineStart, selectionStart);
      event.preventDefault();
      type(area, `\n${/^[ \t]*/.exec(before)?.[0]}${before.trimEnd().endsWith(":") ? INDENT : ""}`);
    } else if (event.key === "Tab" && !tabLeaves) {
      event.preventDefault();
      const lineEnd = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
      const block = value.slice(lineStart, lineEnd);
      const shifted = event.shiftKey ? block.replace(/^( {1,4}|\t)/gm, "") : block.replace(/^/gm, INDENT);
      area.setSelectionRange(lineStart, lineEnd);
      if (shifted !== block) type(area, shifted);
      const end = Math.max(lineStart, selectionEnd + shifted.length - block.length);
      area.setSelectionRange(selectionStart === selectionEnd ? end : lineStart, end);
    }
    tabLeaves = event.key === "Escape";
  });
}

/**
 * Replaces the selection. Only the old `execCommand` does so in a way that the browser can undo.
 * @param {HTMLTextAreaElement} area
 * @param {string} text
 */
function type(area, text) {
  if (document.activeElement === area && document.execCommand("insertText", false, text)) return;
  area.setRangeText(text, area.selectionStart, area.selectionEnd, "end");
  area.dispatchEvent(new Event("input"));
}
