// Finds the line and the gist in what Python says about a mistake.

/** @typedef {import("../editing/problems.js").Problem} Problem */

const MOST_LISTED = 5;
/** A frame's line number, and the first line after it that is not indented. */
const OWN_FRAME = /^ {2}File "bot\.py", line (\d+).*(?=(?:\n {2}.*)*\n?(.*))/gm;

/**
 * The innermost of the bot's own frames is where it went wrong, and the exception follows it.
 * @param {string} sentence
 * @param {string} details
 * @returns {Problem}
 */
function explain(sentence, details) {
  const [, line, exception] = [...details.matchAll(OWN_FRAME)].at(-1) ?? [];
  return { severity: "error", message: exception || sentence, line: Number(line) || undefined, details: details.trimEnd() };
}

/**
 * Why the server would not take the source.
 * @param {string} refusal
 */
export function explainRefusal(refusal) {
  const [sentence = "", ...details] = refusal.split("\n");
  return explain(sentence.replace(/:$/, "").replace(/^./, (first) => first.toUpperCase()), details.join("\n"));
}

/**
 * A bot often makes one mistake on every turn. Each is listed once, with the first turn that it was made on.
 * @template {{turn: number, message: string, details: string}} Fault
 * @param {Fault[]} faults
 * @returns {{first: Fault, problem: Problem}[]}
 */
export function explainFaults(faults) {
  /** @type {Map<number | string, {first: Fault, problem: Problem, count: number}>} */
  const kinds = new Map();
  for (const fault of [...faults].sort((a, b) => a.turn - b.turn)) {
    const problem = explain(`Your bot ${fault.message}`, fault.details);
    const key = problem.line ?? problem.message;
    const kind = kinds.get(key) ?? { first: fault, problem, count: 0 };
    kinds.set(key, { ...kind, count: kind.count + 1 });
  }
  return [...kinds.values()].slice(0, MOST_LISTED).map(({ first, problem, count }) => ({
    first,
    problem: count > 1 ? { ...problem, message: `${problem.message} (${count} times)` } : problem,
  }));
}
