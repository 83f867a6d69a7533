// A puzzle and a position in the address: #/open?puzzle=…&entries=r1c1-5.r1c2-7&marks=r2c1-1-3

import { cellAt, placeOf, upTo } from "./cells.js";
import { byId, notify } from "./dom.js";
import { blankPosition, LAYERS } from "./game.js";

const written = (byCell) =>
  Object.entries(byCell)
    .map((held) => held.flat().join("-"))
    .join(".");

const read = (text) =>
  (text ? text.split(".") : [])
    .map((item) => item.split("-"))
    .filter(([cell]) => /^r\d+c\d+$/.test(cell))
    .map(([cell, ...values]) => [cell, values.filter(Boolean).map(Number)]);

/** What follows the `#/`. */
export function sharedName(puzzle, position) {
  const query = new URLSearchParams({ puzzle: puzzle.text ?? puzzle.name });
  for (const [layer, byCell] of Object.entries(position)) {
    if (written(byCell)) query.set(layer, written(byCell));
  }
  return `open?${query}`;
}

export function setUpSharing(app) {
  const [box, withPosition, copy] = ["share-address", "share-position", "share-copy"].map(byId);
  const fill = () => {
    const name = sharedName(app.table.puzzle, withPosition.checked ? app.table.position : {});
    box.value = `${location.href.split("#")[0]}#/${name}`;
    copy.textContent = "Copy";
  };
  byId("share").addEventListener("opening", fill);
  withPosition.addEventListener("change", fill);
  copy.addEventListener("click", async () => {
    box.select();
    try {
      await navigator.clipboard.writeText(box.value);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Selected: copy it yourself";
    }
  });
}

/** Null if the address has none. The game leaves out whatever does not fit the puzzle. */
export function sharedPosition(query, puzzle) {
  if (!LAYERS.some((layer) => query.get(layer))) return null;
  const shift = margin(query, puzzle);
  if (!shift) {
    notify("Your digits were left out: the grid that they came from does not match this one.");
    return null;
  }
  const position = blankPosition();
  for (const layer of LAYERS) {
    for (const [cell, values] of read(query.get(layer)))
      position[layer][moved(cell, shift)] = values;
  }
  return position;
}

const moved = (cell, shift) => cellAt(...placeOf(cell).map((at, axis) => at - shift[axis]));

/**
 * SudokuPad counts a margin for outside clues as cells. A drawing says how wide that is. For a link
 * that SudokuPad pads by itself, the givens show where our grid lies.
 */
function margin(query, { rows, cols, givens, margin: drawn }) {
  const [down, across] = (query.get("grid") ?? `${rows}x${cols}`).split("x").map(Number);
  if (down === rows && across === cols) return [0, 0];
  if (drawn?.some(Boolean)) return drawn;
  const spare = [down - rows, across - cols];
  if (!spare.every((cells) => cells >= 0 && cells < 20)) return null;
  const fitting = upTo(spare[0] + 1)
    .flatMap((row) => upTo(spare[1] + 1).map((col) => [row - 1, col - 1]))
    .filter((shift) => {
      const theirs = new Map(
        read(query.get("givens")).map(([at, [digit]]) => [moved(at, shift), digit]),
      );
      return Object.entries(givens).every(([cell, digit]) => theirs.get(cell) === digit);
    });
  if (fitting.length === 1) return fitting[0];
  const centred = fitting.find((shift) => shift.every((by, axis) => 2 * by === spare[axis]));
  if (centred) notify("The grid was taken to have an even margin. Check where your digits are.");
  return centred;
}
