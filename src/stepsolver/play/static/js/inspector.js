// The selected tile's live equation, or the clues that a Sudoku's cell lies in.

import { byId, html } from "./dom.js";
import { equation, isChart } from "./rules.js";

const ARROWS = { up: "↑", left: "←", right: "→", down: "↓" };

/** Returns the same in words, for a screen reader. */
export function inspect(puzzle, digits, cell) {
  const { parts, words } = (isChart(puzzle) ? tile : clues)(puzzle, digits, cell);
  byId("inspected").replaceChildren(...parts);
  return words;
}

function tile(puzzle, digits, cell) {
  const found = equation(puzzle, digits, cell);
  const own = found.value ?? "?";
  const terms = found.terms.flatMap((term, at) => [
    at > 0 && html("span", { class: "sign" }, "+"),
    html(
      "span",
      { class: "term" },
      html("b", {}, term.gap ?? "?"),
      html("small", {}, `${ARROWS[term.direction]} |${own}−${term.value ?? "?"}|`),
    ),
  ]);
  const sum = html(
    "p",
    { class: "equation", "aria-hidden": true },
    html("span", { class: `token ${cell in puzzle.givens ? "given" : ""}` }, own),
    html("span", { class: "sign" }, found.state === "differs" ? "≠" : "="),
    terms.length ? terms : "0",
  );
  const gaps = found.terms.map((term) => `${term.gap ?? "unknown"} to ${term.cell}`);
  const listed = `Gaps: ${gaps.join(", ") || "none"}.`;
  const note = html(
    "p",
    { class: "verdict", "data-state": found.state },
    html("b", {}, cell),
    " ",
    verdict(found),
  );
  return {
    parts: [sum, html("p", { class: "unseen" }, listed), note],
    words: `${listed} ${verdict(found)}`,
  };
}

function verdict({ value, sum, complete, state }) {
  if (value === undefined) return "It must equal the sum of its gaps.";
  if (state === "agrees") return `The gaps make ${sum}, which agrees.`;
  if (complete) return `The gaps make ${sum}, not ${value}.`;
  if (state === "differs") return `The gaps already make ${sum}, more than ${value}.`;
  return `The gaps make ${sum} so far, with ${value - sum} to go.`;
}

function clues(puzzle, digits, cell) {
  const names = puzzle.clues.filter((clue) => clue.cells.includes(cell)).map((clue) => clue.name);
  const words = names.length ? `In ${new Intl.ListFormat("en-GB").format(new Set(names))}.` : "";
  return { parts: [html("p", { class: "verdict" }, html("b", {}, cell), " ", words)], words };
}
