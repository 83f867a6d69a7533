// What a hint draws on the board. It is made from the reply alone, so it shows no more than that.

import { ranges, splitAtCells } from "./cells.js";
import { isChart, seenFrom } from "./rules.js";

const LONGEST_GAP_TEXT = 7;

/**
 * Cells that are wrong, and those that play a part: the `subject`, the cells `leaned` on, and each
 * `target` that the idea settles or narrows. `asked` are those whose digit is withheld. By cell:
 * the candidates `left`, those that this idea has `struck`, and a digit `placed` or `supposed`.
 * By link, what its gap can be. `drawing` and `findings` are markup for a pictured board.
 * In fog, `sight` is what the idea can see of the puzzle.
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

export const placements = (pages) => Object.assign({}, ...pages.map((page) => page.placed));

/**
 * The marks of the idea on page `at`, over what those before it have found. `digits` are on the
 * board before it, and `marks` are the candidates that the ideas began from. With `withholds`, a
 * last candidate is not shown. `which` picks one case of a split.
 */
export function ideaOverlay(puzzle, { pages, marks, withholds }, at, digits, which) {
  const page = pages[at];
  const supposing = page.cases[which];
  // What a split concludes does not hold inside one of its cases.
  const done = pages.slice(0, supposing ? at : at + 1);
  const placed = supposing ? {} : page.placed;
  const struck = supposing ? {} : page.removed;
  const shaded = page.narrowed.flatMap(({ cells }) => (cells.length === 1 ? cells : []));
  const target = [...Object.keys({ ...placed, ...struck }), ...shaded, ...page.asked];
  const tiles = page.rules.flatMap((rule) => rule.match(/^tile-(.*)/)?.[1] ?? []);
  const subject = isChart(puzzle) && tiles.length ? tiles : page.cells;
  const named = namedIn(puzzle, page.text);
  const removals = [page.assumed, ...done.flatMap((each) => [each.assumed, each.removed])];
  const left = candidates(puzzle, removals, { ...digits, ...placed }, marks, named);
  const hidden = Object.keys(left).filter((cell) => withholds && left[cell].length === 1);
  for (const cell of hidden) delete left[cell];
  return overlay({
    subject,
    leaned: [...page.cells, ...named].filter((c) => !subject.includes(c) && !target.includes(c)),
    target,
    asked: [...page.asked, ...hidden.filter((cell) => named.includes(cell))],
    rules: page.rules,
    left,
    struck,
    placed,
    supposed: supposing?.supposed ?? {},
    gaps: isChart(puzzle) ? gapsLeft(puzzle, done) : {},
    drawing: supposing?.drawing ?? page.drawing,
    findings: done.map((each) => each.findings).join(""),
  });
}

/** For each empty cell that has lost digits, or that is `named` and cannot hold every digit. */
function candidates(puzzle, removals, digits, marks, named) {
  const gone = Object.fromEntries(named.map((cell) => [cell, []]));
  for (const [cell, removed] of removals.flatMap(Object.entries)) {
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
function gapsLeft({ symbols }, pages) {
  const sizes = Array.from({ length: symbols.at(-1) - symbols[0] + 1 }, (_, size) => size);
  const left = {};
  for (const { cells, values } of pages.flatMap((page) => page.narrowed)) {
    const label = `gap-${cells.join("-")}`;
    left[label] = (left[label] ?? sizes).filter((size) => !values.includes(String(size)));
  }
  const texts = Object.entries(left).map(([label, gaps]) => [label, ranges(gaps).join(",")]);
  return Object.fromEntries(texts.filter(([, text]) => text.length <= LONGEST_GAP_TEXT));
}

export const ROLES = ["subject", "leaned", "target", "wrong"];

export const rolesOf = (drawn, cell) => ROLES.filter((role) => drawn?.[role].includes(cell));
