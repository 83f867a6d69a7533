// The server's SVG of a board, whose layers take the player's position and a hint's drawing.

import { cellAt, placeOf } from "./cells.js";
import { svg } from "./dom.js";
import { centreMarks, cornerMarks, notesAmongCandidates, written } from "./notes.js";

const CELL = 100;
const LEGIBLE_PX = 9;

/** An element from the server's markup. Its labels have been escaped there. */
export function drawing(markup) {
  const holder = document.createElement("template");
  holder.innerHTML = markup;
  holder.content.firstElementChild.setAttribute("aria-hidden", true);
  return holder.content.firstElementChild;
}

/** A group whose origin is the cell's top left corner. */
function inCell(cell, ...children) {
  const [row, col] = placeOf(cell);
  const transform = `translate(${(col - 1) * CELL} ${(row - 1) * CELL})`;
  return svg("g", { transform, "data-in": cell }, children.flat());
}

function cellsWritten(within, selector) {
  const place = (text, axis) => Math.floor(text.getAttribute(axis) / CELL) + 1;
  const texts = [...within.querySelectorAll(selector)];
  return new Set(texts.map((text) => cellAt(place(text, "y"), place(text, "x"))));
}

export class Picture {
  #spots;
  #markSize;
  #labelled;

  constructor(puzzle) {
    this.element = drawing(puzzle.picture);
    this.#spots = JSON.parse(this.#layer("marks").dataset.spots);
    this.#markSize = Number(this.#layer("marks").getAttribute("font-size"));
    this.#labelled = cellsWritten(this.#layer("labels"), "text");
    this.#layer("areas").before(svg("g", { "data-layer": "colours" }));
    this.#layer("overlay").after(svg("g", { "data-layer": "underlines" }));
    this.legibleCell = Math.floor((LEGIBLE_PX * CELL) / this.#markSize) + 1;
    const { x, y, width, height } = this.element.viewBox.baseVal;
    this.margins = {
      top: -y / CELL,
      left: -x / CELL,
      right: (x + width) / CELL - puzzle.cols,
      bottom: (y + height) / CELL - puzzle.rows,
    };
  }

  draw({ looks, near, overlay }) {
    for (const square of this.#layer("cells").children) {
      const { cell } = square.dataset;
      square.classList.toggle("near", near.has(cell));
      square.classList.toggle("subject", looks.get(cell).roles.includes("subject"));
    }
    this.#layer("findings").innerHTML = overlay?.findings ?? "";
    this.#layer("overlay").innerHTML = overlay?.drawing ?? "";
    const picked = cellsWritten(this.#layer("overlay"), ":is(.premise, .removed, .supposed) text");
    const layers = { colours: [], digits: [], marks: [], underlines: [] };
    for (const [cell, look] of looks) {
      const parts = { colours: paint(look), ...this.#writing(cell, look, picked.has(cell)) };
      for (const [name, drawn] of Object.entries(parts)) {
        if (drawn.length) layers[name].push(inCell(cell, drawn));
      }
    }
    for (const [name, drawn] of Object.entries(layers)) this.#layer(name).replaceChildren(...drawn);
  }

  #writing(cell, look, isPicked) {
    const { given, digit, marks, corners, left, asked, offered, supposed } = look;
    if (given || offered !== undefined || supposed !== undefined) return {};
    if (digit !== undefined) return { digits: [written(digit)] };
    const isFaint = marks.length + corners.length > 0 || isPicked || left;
    const digits = asked
      ? [written("?", undefined, { class: isFaint ? "asked faint" : "asked" })]
      : [];
    if (left || isPicked)
      return { digits, ...notesAmongCandidates(look, this.#spots, this.#markSize) };
    const notes = [cornerMarks(corners, this.#labelled.has(cell)), centreMarks(marks)];
    return { digits, marks: notes.flat() };
  }

  #layer(name) {
    return this.element.querySelector(`[data-layer=${name}]`);
  }
}

/** Several colours share a cell in bands. An unshaded cell is ringed, to tell it from an open one. */
function paint({ colours, shade }) {
  const width = CELL / colours.length;
  const bands = colours.map((colour, at) =>
    svg("rect", { x: at * width, width, height: CELL, style: `fill:var(--colour-${colour})` }),
  );
  if (shade === 1) bands.push(svg("rect", { class: "shaded", width: CELL, height: CELL }));
  if (shade === 0) bands.push(svg("circle", { class: "unshaded", cx: 50, cy: 50, r: 42 }));
  return bands;
}
