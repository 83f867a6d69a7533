// Cells go by their names, such as "r2c3".

export const DIRECTIONS = { up: [-1, 0], left: [0, -1], right: [0, 1], down: [1, 0] };

export const upTo = (count) => Array.from({ length: count }, (_, at) => at + 1);

export const cellAt = (row, col) => `r${row}c${col}`;

export const placeOf = (cell) => cell.slice(1).split("c").map(Number);

/** Text split at each cell's name, so that the odd parts are the names. */
export const splitAtCells = (text) => text.split(/\b(r\d+c\d+)\b/);

/** Sorted numbers, with each run of three or more as a range: "1", "3–6". */
export function ranges(numbers) {
  const runs = [];
  for (const number of numbers) {
    if (runs.at(-1)?.at(-1) === number - 1) runs.at(-1).push(number);
    else runs.push([number]);
  }
  return runs.flatMap((run) => (run.length > 2 ? `${run[0]}–${run.at(-1)}` : run.map(String)));
}

/** The cells that share an edge with this one, each with the way to it. */
export function neighbours(puzzle, cell) {
  const [row, col] = placeOf(cell);
  return Object.entries(DIRECTIONS)
    .map(([direction, [down, right]]) => ({ direction, cell: cellAt(row + down, col + right) }))
    .filter((near) => puzzle.cells.includes(near.cell));
}

/** Each pair of neighbours once, in reading order. */
export const links = (puzzle) =>
  puzzle.cells.flatMap((cell) =>
    neighbours(puzzle, cell)
      .filter(({ direction }) => direction === "right" || direction === "down")
      .map((near) => ({ from: cell, to: near.cell, direction: near.direction })),
  );

/** The next cell in line, across any holes; failing that, the nearest one on that side. */
export function cellToward(puzzle, from, direction) {
  const [row, col] = placeOf(from);
  const [down, right] = DIRECTIONS[direction];
  const ahead = puzzle.cells
    .map((cell) => {
      const [r, c] = placeOf(cell);
      const along = (r - row) * down + (c - col) * right;
      return { cell, along, aside: Math.abs((r - row) * right + (c - col) * down) };
    })
    .filter(({ along }) => along > 0);
  ahead.sort((a, b) => a.aside - b.aside || a.along - b.along);
  return ahead[0]?.cell;
}
