// A player's position, with undo and redo. It lives in the puzzle's stored record.

import { upTo } from "./cells.js";
import { hasFog } from "./fog.js";

/** By cell: a digit; lists of centre marks, corner marks and colours; and a shade, 0 or 1. */
export const LAYERS = ["entries", "marks", "corners", "colours", "shading"];
export const COLOURS = upTo(9);
export const SINGLE_VALUED = ["entries", "shading"];

const ON_GIVENS = ["colours", "shading"];
const PENCILLED = ["marks", "corners"];
const MOST_UNDONE = 300;

export const blankPosition = () => Object.fromEntries(LAYERS.map((layer) => [layer, {}]));

export const same = (first, second) => JSON.stringify(first) === JSON.stringify(second);

/** What a layer of this puzzle can hold. */
export const valuesOf = (puzzle, layer) =>
  ({ colours: COLOURS, shading: puzzle.shades?.length ? [1, 0] : [] })[layer] ?? puzzle.symbols;

export class Game {
  position = blankPosition();
  #undo = [];
  #redo = [];

  constructor(puzzle) {
    this.puzzle = puzzle;
  }

  load(record) {
    this.position = this.#fitted(record);
    [this.#undo, this.#redo] = [[...record.undo], [...record.redo]];
  }

  get saved() {
    return { ...this.position, undo: this.#undo.slice(-MOST_UNDONE), redo: this.#redo };
  }

  get digits() {
    return { ...this.position.entries, ...this.puzzle.givens };
  }

  get isFull() {
    return Object.keys(this.digits).length === this.puzzle.cells.length;
  }

  get canUndo() {
    return this.#undo.length > 0;
  }

  get canRedo() {
    return this.#redo.length > 0;
  }

  /** Those of the cells that a press changes. Marks go round the entries of a wider selection. */
  writable(layer, cells) {
    if (ON_GIVENS.includes(layer) || (layer === "entries" && hasFog(this.puzzle))) return cells;
    const open = cells.filter((cell) => !(cell in this.puzzle.givens));
    const skipsEntries = PENCILLED.includes(layer) && cells.length > 1;
    return skipsEntries ? open.filter((cell) => !(cell in this.position.entries)) : open;
  }

  /** The values that all those cells show, which a press would take away again. */
  held(layer, cells) {
    const { entries, [layer]: byCell } = this.position;
    const shows = (cell, value) =>
      [byCell[cell]].flat().includes(value) && !(PENCILLED.includes(layer) && cell in entries);
    const open = this.writable(layer, cells);
    return valuesOf(this.puzzle, layer).filter(
      (value) => open.length && open.every((cell) => shows(cell, value)),
    );
  }

  /** Marks wait under an entry until it goes. A Sudoku's digit clears it from the cells it sees. */
  write(layer, cells, value) {
    const removes = this.held(layer, cells).includes(value);
    const next = structuredClone(this.position);
    const others = (list = []) => list.filter((each) => each !== value);
    for (const cell of this.writable(layer, cells)) {
      if (SINGLE_VALUED.includes(layer)) next[layer][cell] = removes ? null : value;
      else next[layer][cell] = [...others(next[layer][cell]), ...(removes ? [] : [value])];
      if (PENCILLED.includes(layer)) delete next.entries[cell];
      if (layer !== "entries" || removes) continue;
      for (const peer of this.puzzle.peers?.[cell] ?? []) {
        for (const marks of PENCILLED) next[marks][peer] = others(next[marks][peer]);
      }
    }
    this.moveTo(next);
  }

  /** Empties one layer of the cells: the one given if they show any of it, else the topmost. */
  erase(cells, layer) {
    const { entries } = this.position;
    const showing = (each) =>
      cells.filter(
        (cell) => cell in this.position[each] && !(PENCILLED.includes(each) && cell in entries),
      );
    const emptied = [layer, ...LAYERS].find((each) => showing(each).length);
    const next = structuredClone(this.position);
    for (const cell of emptied ? showing(emptied) : []) delete next[emptied][cell];
    this.moveTo(next);
  }

  /** Each cell loses its entry or, if it has none, its centre marks. */
  retract(cells) {
    const next = structuredClone(this.position);
    const layers = [next.entries, next.marks, next.corners, next.shading];
    for (const cell of cells) delete layers.find((layer) => cell in layer)?.[cell];
    this.moveTo(next);
  }

  undo() {
    if (this.canUndo) this.#redo.push(this.#apply(this.#undo.pop()));
  }

  redo() {
    if (this.canRedo) this.#undo.push(this.#apply(this.#redo.pop()));
  }

  moveTo(position) {
    const next = this.#fitted(position);
    if (same(next, this.position)) return;
    this.#undo.push(this.#step(next));
    this.#redo = [];
  }

  #apply(change) {
    const layers = LAYERS.map((layer) => [layer, { ...this.position[layer], ...change[layer] }]);
    return this.#step(this.#fitted(Object.fromEntries(layers)));
  }

  /** Returns the change that leads back: by layer and cell, what was there, or null. */
  #step(next) {
    const back = {};
    for (const layer of LAYERS) {
      for (const cell of this.puzzle.cells) {
        const was = this.position[layer][cell];
        if (!same(was, next[layer][cell])) (back[layer] ??= {})[cell] = was ?? null;
      }
    }
    this.position = next;
    return back;
  }

  /** In fog a given takes its own digit, since only a typed digit brings light. */
  #takes(cell, layer, value) {
    const given = this.puzzle.givens[cell];
    if (given === undefined || ON_GIVENS.includes(layer)) return true;
    return layer === "entries" && value === given && hasFog(this.puzzle);
  }

  /** In the puzzle's own order, and without whatever does not fit it. */
  #fitted(position) {
    const fitted = blankPosition();
    for (const layer of LAYERS) {
      const allowed = valuesOf(this.puzzle, layer);
      for (const cell of this.puzzle.cells) {
        const found = [position[layer][cell]].flat();
        const values = allowed.filter((value) => found.includes(value));
        if (!values.length || !this.#takes(cell, layer, values[0])) continue;
        fitted[layer][cell] = SINGLE_VALUED.includes(layer) ? values[0] : values;
      }
    }
    return fitted;
  }
}
