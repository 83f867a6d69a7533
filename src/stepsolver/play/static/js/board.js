// The cells that a player selects, over a chart's brass links or a Sudoku's picture.

import { cellAt, upTo } from "./cells.js";
import { html } from "./dom.js";
import { Links } from "./links.js";
import { Picture } from "./picture.js";
import { isChart, related, states } from "./rules.js";

const BADGES = { agrees: "✓", differs: "≠", repeats: "!", wrong: "✕" };
const STATE_WORDS = {
  agrees: "equation agrees",
  differs: "equation does not agree",
  repeats: "repeated",
};
const MOST_MARKS_DRAWN = 9;
const MOST_STRUCK = 3;

/** A last candidate is the answer, which is not shown before a step places it. */
const isSettled = ({ isNarrowed, marks }) => isNarrowed && marks.length === 1;

export class Board {
  #puzzle;
  #cells = new Map();
  #painted = new Map();
  #backdrop;

  constructor(puzzle) {
    this.#puzzle = puzzle;
    this.#backdrop = isChart(puzzle) ? new Links(puzzle) : new Picture(puzzle);
    const rows = upTo(puzzle.rows).map((row) =>
      html(
        "div",
        { role: "row" },
        upTo(puzzle.cols).map((col) => this.#square(cellAt(row, col))),
      ),
    );
    const sizes = { rows: puzzle.rows, cols: puzzle.cols, ...this.#backdrop.margins };
    const style = Object.entries(sizes)
      .map(([name, size]) => `--${name}:${size}`)
      .join(";");
    this.element = html(
      "div",
      { class: `board ${isChart(puzzle) ? "chart" : "pictured"}`, style },
      this.#backdrop.element,
      html("div", { role: "grid", "aria-label": isChart(puzzle) ? "Chart" : "Board" }, rows),
    );
  }

  focus(cell) {
    this.#cells.get(cell).focus();
  }

  /** `overlay` is what a hint draws: see overlay.js. */
  draw({ digits, marks = {}, selected, overlay }) {
    const stateOf = states(this.#puzzle, digits);
    const near = new Set(selected && !overlay ? related(this.#puzzle, selected) : []);
    for (const [cell, element] of this.#cells) {
      const look = {
        given: cell in this.#puzzle.givens,
        digit: digits[cell],
        marks: this.#candidates(marks[cell], overlay?.gone[cell]),
        isNarrowed: isChart(this.#puzzle) && Boolean(overlay?.gone[cell]),
        state: overlay?.wrong.includes(cell) ? "wrong" : stateOf.get(cell),
        hinted: overlay?.look.includes(cell) ?? false,
        struck: overlay?.struck[cell] ?? [],
        offered: overlay?.placed[cell],
      };
      element.tabIndex = cell === selected ? 0 : -1;
      element.setAttribute("aria-selected", cell === selected);
      element.classList.toggle("near", near.has(cell));
      this.#paint(cell, element, look);
    }
    this.#backdrop.draw({ digits, marks, selected, near, overlay });
  }

  /** On a chart, a hint pencils in what its steps have left for a tile. */
  #candidates(marked, gone) {
    if (!gone || !isChart(this.#puzzle)) return marked ?? [];
    return (marked ?? this.#puzzle.symbols).filter((digit) => !gone.includes(digit));
  }

  #square(cell) {
    if (!this.#puzzle.cells.includes(cell))
      return html("div", { role: "gridcell", "aria-label": "hole" });
    this.#cells.set(cell, html("div", { role: "gridcell", class: "cell", "data-cell": cell }));
    return this.#cells.get(cell);
  }

  #paint(cell, element, look) {
    if (this.#painted.get(cell) === JSON.stringify(look)) return;
    this.#painted.set(cell, JSON.stringify(look));
    element.setAttribute("aria-label", spoken(cell, look));
    element.dataset.state = look.state ?? "open";
    element.classList.toggle("given", look.given);
    element.classList.toggle("hinted", look.hinted);
    element.classList.toggle("offered", look.offered !== undefined);
    const face = isChart(this.#puzzle) && this.#face(look);
    const badge = BADGES[look.state] && html("span", { class: "badge" }, BADGES[look.state]);
    element.replaceChildren(html("span", { class: "face", "aria-hidden": true }, face, badge));
  }

  #face(look) {
    const shown = look.offered ?? look.digit ?? (isSettled(look) ? "?" : undefined);
    if (shown === undefined) return this.#marks(look);
    return html("span", { class: "digit", style: `--figures:${String(shown).length}` }, shown);
  }

  /** Where there are at most nine digits, each has its own corner or side. */
  #marks({ marks, struck: removed }) {
    const { symbols } = this.#puzzle;
    const struck =
      removed.length <= MOST_STRUCK && symbols.length <= MOST_MARKS_DRAWN ? removed : [];
    const all = symbols.filter((digit) => marks.includes(digit) || struck.includes(digit));
    const drawn = all.slice(0, MOST_MARKS_DRAWN).map((digit, at) => {
      const slot = symbols.length <= MOST_MARKS_DRAWN ? symbols.indexOf(digit) : at;
      const style = `grid-area:${Math.floor(slot / 3) + 1}/${(slot % 3) + 1}`;
      const overflows = at === MOST_MARKS_DRAWN - 1 && all.length > MOST_MARKS_DRAWN;
      return html(struck.includes(digit) ? "s" : "span", { style }, overflows ? "…" : digit);
    });
    return html("span", { class: "marks" }, drawn);
  }
}

function spoken(cell, look) {
  const { given, digit, marks, isNarrowed, state, hinted, struck, offered } = look;
  let empty = marks.length ? `${isNarrowed ? "can be" : "pencilled"} ${marks.join(" ")}` : "empty";
  if (isSettled(look)) empty = "one number is left";
  const parts = [
    cell,
    given ? `given ${digit}` : String(digit ?? empty),
    state === "wrong" ? "mistake" : STATE_WORDS[state],
    hinted && "in the hint",
    struck.length && !isNarrowed && `cannot be ${struck.join(" ")}`,
    offered !== undefined && `must be ${offered}`,
  ];
  return parts.filter(Boolean).join(", ");
}
