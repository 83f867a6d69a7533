// What a hint draws on the board. It is made from the reply alone, so it shows no more than that.

import { ranges, splitAtCells } from "./cells.js";
import { isChart, seenFrom } from "./rules.js";

const LONGEST_GAP_TEXT = 7;

/**
 * Cells that are wrong, and those that play a part: the `subject`, the cells `leaned` on, and each
 * `target` that the step settles or narrows. `asked` are those whose digit is withheld. By cell:
 * the candidates `left`, those that this step has `struck`, and a digit `placed` or `supposed`.
 * By link, what its gap can be. `drawing` and `findings` are markup for a pictured board.
 * In fog, `sight` is what the step can see of the puzzle.
 */
export const overlay = (parts) => ({
  wrong: [],
  subject: [],
  leaned: [],
  target: [],
  asked: [],
  rules: [],
  left: {},
  struck: {},
  placed: {},
  supposed: {},
  gaps: {},
  drawing: "",
  findings: "",
  ...parts,
});

export const namedIn = (puzzle, text) =>
  splitAtCells(text).filter((part, at) => at % 2 && puzzle.cells.includes(part));

export const placements = (steps) =>
  Object.fromEntries(steps.flatMap((step) => step.placed).map(({ cell, digit }) => [cell, digit]));

/**
 * The marks of step `at`, over what the steps before it have found. `digits` are on the board
 * before it, and `marks` are the candidates that the steps began from. With `withholds`, a last
 * candidate is not shown. `which` picks one case of a split.
 */
export function stepOverlay(
  puzzle,
  { steps, drawings, extras, marks, withholds },
  at,
  digits,
  which,
) {
  const [step, { cases, asked }] = [steps[at], extras[at]];
  const supposing = cases[which];
  // What a split concludes does not hold inside one of its cases.
  const done = supposing ? at : at + 1;
  const placed = supposing ? {} : placements([step]);
  const struck = supposing ? {} : removals(puzzle, step);
  const shaded = step.narrowed.flatMap(({ cells }) => (cells.length === 1 ? cells : []));
  const target = [...Object.keys({ ...placed, ...struck }), ...shaded, ...asked];
  const tiles = step.rules.flatMap((rule) => rule.match(/^tile-(.*)/)?.[1] ?? []);
  const subject = isChart(puzzle) && tiles.length ? tiles : step.cells;
  const named = namedIn(puzzle, step.text);
  const left = candidates(puzzle, steps.slice(0, done), digits, marks, named);
  const hidden = Object.keys(left).filter((cell) => withholds && left[cell].length === 1);
  for (const cell of [...hidden, ...Object.keys(placed)]) delete left[cell];
  return overlay({
    subject,
    leaned: [...step.cells, ...named].filter((c) => !subject.includes(c) && !target.includes(c)),
    target,
    asked: [...asked, ...hidden.filter((cell) => named.includes(cell))],
    rules: step.rules,
    left,
    struck,
    placed,
    supposed: supposing?.supposed ?? {},
    gaps: isChart(puzzle) ? gapsLeft(puzzle, steps.slice(0, done)) : {},
    drawing: supposing?.drawing ?? drawings[at],
    findings: extras
      .slice(0, done)
      .map((extra) => extra.findings)
      .join(""),
  });
}

/** By cell. That a digit leaves the cells that see it is in plain sight, and no finding. */
function removals(puzzle, step) {
  const written = { ...puzzle.givens, ...placements([step]) };
  const isNews = ({ cell, digits }) =>
    digits.some((digit) => !seenFrom(puzzle, written, cell).includes(digit));
  return Object.fromEntries(step.removed.filter(isNews).map(({ cell, digits }) => [cell, digits]));
}

/** For each empty cell that a step has narrowed, or that is `named` and cannot hold every digit. */
function candidates(puzzle, steps, digits, marks, named) {
  const gone = Object.fromEntries(named.map((cell) => [cell, []]));
  for (const [cell, removed] of steps.flatMap((step) => Object.entries(removals(puzzle, step)))) {
    (gone[cell] ??= []).push(...removed);
  }
  const left = {};
  for (const cell of Object.keys(gone).filter((cell) => !(cell in digits))) {
    const out = [...gone[cell], ...seenFrom(puzzle, digits, cell)];
    const kept = (marks[cell] ?? puzzle.symbols).filter((digit) => !out.includes(digit));
    if (kept.length < puzzle.symbols.length) left[cell] = kept;
  }
  return left;
}

/** By link, where that is short enough to fit there. */
function gapsLeft({ symbols }, steps) {
  const sizes = Array.from({ length: symbols.at(-1) - symbols[0] + 1 }, (_, size) => size);
  const left = {};
  for (const { cells, values } of steps.flatMap((step) => step.narrowed)) {
    const label = `gap-${cells.join("-")}`;
    left[label] = (left[label] ?? sizes).filter((size) => !values.includes(String(size)));
  }
  const texts = Object.entries(left).map(([label, gaps]) => [label, ranges(gaps).join(",")]);
  return Object.fromEntries(texts.filter(([, text]) => text.length <= LONGEST_GAP_TEXT));
}

export const ROLES = ["subject", "leaned", "target", "wrong"];

export const rolesOf = (drawn, cell) => ROLES.filter((role) => drawn?.[role].includes(cell));
