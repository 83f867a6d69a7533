// A player's entries and pencil marks, with undo and redo.

export class Game {
  #past = [];
  #future = [];

  /** Whatever in `saved` does not fit the puzzle is left out. */
  constructor(puzzle, saved) {
    this.puzzle = puzzle;
    const isDigit = (digit) => puzzle.symbols.includes(digit);
    const fitting = (byCell, fits) =>
      Object.fromEntries(
        Object.entries(byCell).filter(([cell, held]) => this.isOpen(cell) && fits(held)),
      );
    this.position = {
      entries: fitting(saved.entries, isDigit),
      marks: fitting(saved.marks, (marks) => marks.length && marks.every(isDigit)),
    };
  }

  get digits() {
    return { ...this.position.entries, ...this.puzzle.givens };
  }

  get isFull() {
    return Object.keys(this.digits).length === this.puzzle.cells.length;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  isOpen(cell) {
    return this.puzzle.cells.includes(cell) && !(cell in this.puzzle.givens);
  }

  /** The digit that is already there is erased. Marks wait under an entry until it goes. */
  enter(cell, digit) {
    this.#change([cell], ({ entries }) => {
      if (entries[cell] === digit) delete entries[cell];
      else entries[cell] = digit;
    });
  }

  mark(cell, digit) {
    this.#change([cell], ({ entries, marks }) => {
      const marked = new Set(marks[cell]);
      if (cell in entries || !marked.delete(digit)) marked.add(digit);
      delete entries[cell];
      marks[cell] = [...marked].sort((a, b) => a - b);
      if (!marked.size) delete marks[cell];
    });
  }

  /** Each cell loses its entry or, if it has none, its marks. */
  erase(cells) {
    this.#change(cells, ({ entries, marks }) => {
      for (const cell of cells) delete (cell in entries ? entries : marks)[cell];
    });
  }

  restart() {
    this.#moveTo({ entries: {}, marks: {} });
  }

  undo() {
    if (!this.canUndo) return;
    this.#future.push(this.position);
    this.position = this.#past.pop();
  }

  redo() {
    if (!this.canRedo) return;
    this.#past.push(this.position);
    this.position = this.#future.pop();
  }

  #change(cells, edit) {
    if (!cells.every((cell) => this.isOpen(cell))) return;
    const next = structuredClone(this.position);
    edit(next);
    this.#moveTo(next);
  }

  #moveTo(next) {
    if (JSON.stringify(next) === JSON.stringify(this.position)) return;
    this.#past.push(this.position);
    this.#future = [];
    this.position = next;
  }
}
