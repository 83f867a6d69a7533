// The server's SVG of a board, whose layers take the player's digits and a hint's drawing.

import { placeOf } from "./cells.js";
import { svg } from "./dom.js";

const CELL = 100;
const MOST_MARKS_LISTED = 3;

/** An element from the server's markup. Its labels have been escaped there. */
export function drawing(markup) {
  const holder = document.createElement("template");
  holder.innerHTML = markup;
  holder.content.firstElementChild.setAttribute("aria-hidden", true);
  return holder.content.firstElementChild;
}

function written(cell, words, [x, y] = [CELL / 2, CELL / 2]) {
  const [row, col] = placeOf(cell);
  return svg("text", { x: (col - 1) * CELL + x, y: (row - 1) * CELL + y, dy: ".35em" }, words);
}

export class Picture {
  #givens;
  #spots;

  constructor(puzzle) {
    this.element = drawing(puzzle.picture);
    this.#givens = puzzle.givens;
    this.#spots = JSON.parse(this.#layer("marks").dataset.spots);
    const { x, y, width, height } = this.element.viewBox.baseVal;
    this.margins = {
      top: -y / CELL,
      left: -x / CELL,
      right: (x + width) / CELL - puzzle.cols,
      bottom: (y + height) / CELL - puzzle.rows,
    };
  }

  draw({ digits, marks, selected, near, overlay }) {
    for (const square of this.#layer("cells").children) {
      const { cell } = square.dataset;
      square.classList.toggle("near", near.has(cell));
      square.classList.toggle("selected", !overlay && cell === selected);
      square.classList.toggle("look", Boolean(overlay?.look.includes(cell) && !overlay.drawing));
    }
    const layer = this.#layer("overlay");
    layer.innerHTML = overlay?.drawing ?? "";
    const covered = layer.querySelector("[data-fills]")?.dataset.fills.split(" ") ?? [];
    const entries = Object.entries(digits).filter(([cell]) => !(cell in this.#givens));
    const pencilled = Object.entries(marks).filter(
      ([cell]) => !(cell in digits || covered.includes(cell)),
    );
    this.#layer("digits").replaceChildren(...entries.map(([cell, digit]) => written(cell, digit)));
    this.#layer("marks").replaceChildren(...pencilled.flatMap((each) => this.#pencilled(...each)));
  }

  #pencilled(cell, marks) {
    if (marks[0] in this.#spots)
      return marks.map((digit) => written(cell, digit, this.#spots[digit]));
    return written(
      cell,
      marks.length > MOST_MARKS_LISTED ? `${marks[0]}…${marks.at(-1)}` : marks.join(" "),
    );
  }

  #layer(name) {
    return this.element.querySelector(`[data-layer=${name}]`);
  }
}
