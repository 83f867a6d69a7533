// What a hint draws on the board. It is made from the reply alone, so it shows no more than that.

import { isChart } from "./rules.js";

const MOST_GAPS_LISTED = 2;

/**
 * Cells to look at or that are wrong, and the clues cited. By cell, the digits that this step
 * strikes or places, and those that are gone by now. By link, what its gap can still be.
 */
export const overlay = (parts) => ({
  look: [],
  wrong: [],
  rules: [],
  struck: {},
  gone: {},
  placed: {},
  gaps: {},
  ...parts,
});

/** The last of these steps, with what the earlier ones have found. */
export function stepOverlay(puzzle, steps) {
  const step = steps.at(-1);
  const gone = {};
  for (const { cell, digits } of steps.flatMap((each) => each.removed)) {
    (gone[cell] ??= []).push(...digits);
  }
  return overlay({
    look: step.cells,
    rules: step.rules,
    struck: Object.fromEntries(step.removed.map(({ cell, digits }) => [cell, digits])),
    gone,
    placed: placements([step]),
    gaps: isChart(puzzle) ? gapsLeft(puzzle, steps) : {},
  });
}

export const placements = (steps) =>
  Object.fromEntries(steps.flatMap((step) => step.placed).map(({ cell, digit }) => [cell, digit]));

/** By link: a value or two, or an unbroken range. Anything longer would not fit there. */
function gapsLeft({ symbols }, steps) {
  const sizes = Array.from({ length: symbols.at(-1) - symbols[0] + 1 }, (_, size) => size);
  const left = {};
  for (const { cells, values } of steps.flatMap((step) => step.narrowed)) {
    const label = `gap-${cells.join("-")}`;
    left[label] = (left[label] ?? sizes).filter((size) => !values.includes(String(size)));
  }
  const written = (gaps) => {
    if (gaps.length <= MOST_GAPS_LISTED) return gaps.join("/");
    return gaps.at(-1) - gaps[0] + 1 === gaps.length ? `${gaps[0]}–${gaps.at(-1)}` : undefined;
  };
  return Object.fromEntries(Object.entries(left).map(([label, gaps]) => [label, written(gaps)]));
}
