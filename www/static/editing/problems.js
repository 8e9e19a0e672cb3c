// The list of mistakes below an editor.

/**
 * @typedef {object} Problem
 * @property {"error" | "warning"} severity
 * @property {string} message
 * @property {number} [line]
 * @property {string} [details] keeps its columns, as a traceback must
 * @property {{label: string, go: () => void}} [place] somewhere else to look
 */

/**
 * Lists the problems, and marks their lines.
 * @param {HTMLElement} list
 * @param {import("./editor.js").Editor} editor
 * @param {Problem[]} problems
 */
export function showProblems(list, editor, problems) {
  editor.mark(problems.flatMap(({ line, severity }) => (line ? { line, severity } : [])));
  list.replaceChildren(...problems.map(({ severity, message, line, details, place }) => {
    const item = element("div", `problem ${severity}`);
    if (line) item.append(button(`Line ${line}`, () => editor.goTo(line)));
    if (place) item.append(button(place.label, place.go));
    item.append(element("p", "", severity === "warning" ? `Warning: ${message}` : message));
    if (details) item.append(element("pre", "", details));
    return item;
  }));
}

/**
 * @param {string} tag
 * @param {string} className
 */
function element(tag, className, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
function button(label, onclick) {
  return Object.assign(element("button", "button small", label), { onclick });
}
