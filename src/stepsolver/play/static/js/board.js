// The cells that a player selects, over a chart's brass links or a Sudoku's picture.

import { cellAt, upTo } from "./cells.js";
import { html } from "./dom.js";
import { Links } from "./links.js";
import { ROLES, rolesOf } from "./overlay.js";
import { Picture } from "./picture.js";
import { isChart, related, states } from "./rules.js";
import { tileFace } from "./tiles.js";

const BADGES = { agrees: "✓", differs: "≠", repeats: "!", wrong: "✕" };
const STATE_WORDS = {
  agrees: "equation agrees",
  differs: "equation does not agree",
  repeats: "repeated",
};
const ROLE_WORDS = {
  subject: "in the hint",
  leaned: "used by the hint",
  target: "being settled",
  wrong: "mistake",
};

export class Board {
  #puzzle;
  #cells = new Map();
  #painted = new Map();
  #backdrop;
  #picture;

  constructor(puzzle) {
    this.#puzzle = puzzle;
    const rows = upTo(puzzle.rows).map((row) =>
      html(
        "div",
        { role: "row" },
        upTo(puzzle.cols).map((col) => this.#square(cellAt(row, col))),
      ),
    );
    const grid = isChart(puzzle)
      ? { "aria-label": "Chart" }
      : { "aria-label": "Board", "aria-multiselectable": true };
    this.element = html(
      "div",
      { class: `board ${isChart(puzzle) ? "chart" : "pictured"}` },
      html("div", { role: "grid", ...grid }, rows),
    );
    this.#lay(puzzle);
  }

  cell(name) {
    return this.#cells.get(name);
  }

  flash(cell) {
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    this.cell(cell).animate({ scale: [1.5, 1] }, { duration: 350, easing: "ease-out" });
  }

  /** Takes a position with all its `digits`, and what a hint draws: see overlay.js. */
  draw({ digits, marks, corners, colours, shading, selection = [], overlay }) {
    const puzzle = { ...this.#puzzle, ...overlay?.sight };
    if (puzzle.picture !== this.#picture) this.#lay(puzzle);
    const stateOf = states(puzzle, digits);
    const selected = selection.at(-1);
    const near = new Set(selection.length === 1 && !overlay ? related(puzzle, selected) : []);
    const looks = new Map();
    for (const [cell, element] of this.#cells) {
      const isEmpty = !(cell in digits);
      looks.set(cell, {
        given: cell in puzzle.givens,
        fogged: puzzle.fogged?.includes(cell),
        digit: digits[cell],
        marks: (isEmpty && marks?.[cell]) || [],
        corners: (isEmpty && corners?.[cell]) || [],
        colours: colours?.[cell] ?? [],
        shade: shading?.[cell],
        state: overlay?.wrong.includes(cell) ? "wrong" : stateOf.get(cell),
        roles: rolesOf(overlay, cell),
        left: overlay?.left[cell],
        struck: overlay?.struck[cell] ?? [],
        asked: overlay?.asked.includes(cell) ?? false,
        offered: overlay?.placed[cell],
        supposed: overlay?.supposed[cell],
      });
      element.tabIndex = cell === selected ? 0 : -1;
      element.setAttribute("aria-selected", selection.includes(cell));
      element.classList.toggle("near", near.has(cell));
      this.#paint(cell, element, looks.get(cell));
    }
    this.#backdrop.draw({ looks, digits, selected, near, overlay });
  }

  /** In fog, each sight of the puzzle has a picture of its own. */
  #lay(puzzle) {
    this.#backdrop?.element.remove();
    this.#backdrop = isChart(puzzle) ? new Links(puzzle) : new Picture(puzzle);
    this.#picture = puzzle.picture;
    this.element.prepend(this.#backdrop.element);
    const { margins, legibleCell } = this.#backdrop;
    /** The least side of a cell, in pixels, at which candidates can be read. */
    this.legibleCell = legibleCell;
    /** The size of the whole, in cells. */
    this.span = {
      across: puzzle.cols + margins.left + margins.right,
      down: puzzle.rows + margins.top + margins.bottom,
    };
    for (const [name, size] of Object.entries({ ...this.span, ...margins })) {
      this.element.style.setProperty(`--${name}`, size);
    }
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
    element.setAttribute("aria-label", spoken(this.#puzzle, cell, look));
    element.dataset.state = look.state ?? "open";
    element.classList.toggle("given", look.given);
    element.classList.toggle("offered", look.offered !== undefined);
    for (const role of ROLES) element.classList.toggle(role, look.roles.includes(role));
    const face = isChart(this.#puzzle) ? tileFace(this.#puzzle, look) : [];
    const badge = BADGES[look.state] && html("span", { class: "badge" }, BADGES[look.state]);
    element.replaceChildren(html("span", { class: "face", "aria-hidden": true }, face, badge));
  }
}

function spoken(puzzle, cell, look) {
  const { given, digit, marks, corners, colours, left = [], struck, offered, supposed } = look;
  const listed = (words, values) => values.length && `${words} ${values.join(" ")}`;
  const parts = [
    cell,
    given ? `given ${digit}` : String(digit ?? (listed("pencilled", marks) || "empty")),
    look.fogged && "in fog",
    listed("corner marks", corners),
    listed("colour", colours),
    puzzle.shades?.[look.shade],
    STATE_WORDS[look.state],
    ...look.roles.map((role) => ROLE_WORDS[role]),
    listed("can be", left),
    listed("cannot be", struck),
    offered !== undefined && `must be ${offered}`,
    supposed !== undefined && `would be ${supposed}`,
  ];
  return parts.filter(Boolean).join(", ");
}
