// What the page can tell from the rules alone. It never knows an answer.

import { neighbours } from "./cells.js";

/** A puzzle that is not a plain Bosanowa chart comes with a picture of its board. */
export const isChart = (puzzle) => !puzzle.picture;

export const gapBetween = (first, second) =>
  first === undefined || second === undefined ? undefined : Math.abs(first - second);

/** A tile's equation. Its state is "agrees", "differs", or "open" while that is too soon to say. */
export function equation(puzzle, digits, cell) {
  const value = digits[cell];
  const terms = neighbours(puzzle, cell).map((near) => ({
    ...near,
    value: digits[near.cell],
    gap: gapBetween(value, digits[near.cell]),
  }));
  const sum = terms.reduce((total, term) => total + (term.gap ?? 0), 0);
  const complete = value !== undefined && terms.every((term) => term.gap !== undefined);
  let state = "open";
  if (complete || sum > value) state = sum === value ? "agrees" : "differs";
  return { value, terms, sum, complete, state };
}

/** By cell: its equation's state on a chart, and elsewhere "repeats" where a digit does. */
export function states(puzzle, digits) {
  if (isChart(puzzle)) {
    return new Map(puzzle.cells.map((cell) => [cell, equation(puzzle, digits, cell).state]));
  }
  const repeated = Object.keys(digits).filter((cell) =>
    seenFrom(puzzle, digits, cell).includes(digits[cell]),
  );
  return new Map(repeated.map((cell) => [cell, "repeats"]));
}

export const allAgree = (puzzle, digits) =>
  [...states(puzzle, digits).values()].every((state) => state === "agrees");

/** The cells to light around a selection: a tile's neighbours, or those that must differ from it. */
export const related = (puzzle, cell) =>
  puzzle.peers?.[cell] ?? neighbours(puzzle, cell).map((near) => near.cell);

/** The digits that a cell cannot repeat. */
export const seenFrom = (puzzle, digits, cell) =>
  (puzzle.peers?.[cell] ?? []).map((peer) => digits[peer]);
