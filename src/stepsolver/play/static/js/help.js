// The how-to-play panel: its worked line, and the rules of a pasted puzzle.

import { Board } from "./board.js";
import { byId, html } from "./dom.js";
import { drawing } from "./picture.js";
import { isChart } from "./rules.js";

const LINE = {
  rows: 1,
  cols: 3,
  symbols: [],
  cells: ["r1c1", "r1c2", "r1c3"],
  givens: { r1c2: 4 },
};
const BEFORE =
  "The gold 4 has a 2 on one side, a difference of 2. The empty end must supply the other 2, " +
  "and equal that one difference itself.";
const AFTER = "Each end equals its one difference of 2, and the middle 4 equals 2 + 2.";

export function setUpHelp() {
  const board = new Board(LINE);
  let entered = false;
  const draw = () => {
    board.draw({ digits: { r1c1: 2, r1c2: 4, ...(entered && { r1c3: 2 }) } });
    byId("worked-text").textContent = entered ? AFTER : BEFORE;
    byId("worked-enter").textContent = entered ? "Erase it" : "Enter 2 at the empty end";
  };
  byId("worked-line").append(board.element);
  byId("worked-enter").addEventListener("click", () => {
    entered = !entered;
    draw();
  });
  draw();
}

/** A Sudoku's rules stand beside its board, and take the place of Bosanowa's in the panel. */
export function showOwnRules(puzzle) {
  const { rules = [], warnings = [], global = [], prose = "", legend = [], key = [] } = puzzle;
  const listed = (texts, kind) => texts.map((text) => html("li", { class: kind }, text));
  const read = () => [...listed(warnings, "warning"), ...listed(rules, "rule")];
  const item = ({ swatch, text }) => html("li", {}, drawing(swatch), text);
  document.body.classList.toggle("sudoku", !isChart(puzzle));
  byId("rules-global").textContent = global.map((name) => name.split(":")[0]).join(" · ");
  byId("rules-list").replaceChildren(...read());
  byId("own-rules").hidden = !rules.length;
  byId("own-rules-list").replaceChildren(...read());
  byId("own-prose").textContent = prose;
  byId("own-prose").parentElement.hidden = !prose;
  byId("own-legend").replaceChildren(...legend.map(item));
  byId("own-key").replaceChildren(...key.map(item));
}
