// Pencil marks on a pictured board, in a cell of 100 units a side.

import { ranges } from "./cells.js";
import { svg } from "./dom.js";

/** The corners, then the sides, each as its column and row of three. */
const CORNERS = ["00", "20", "02", "22", "10", "12", "01", "21"];
const PITCH = 31;
const SIZE = 25;
const WIDTH = 88;
const FIGURE = 0.56;
const MOST_IN_A_LINE = 6;

export const written = (words, [x, y] = [50, 50], attributes = {}) =>
  svg("text", { x, y, dy: ".35em", ...attributes }, words);

/** In reading order. A cage's label keeps its corner, and the last place takes what is left over. */
export function cornerMarks(digits, isLabelled) {
  const places = CORNERS.slice(isLabelled ? 1 : 0)
    .slice(0, digits.length)
    .map((place) => [...place].map((third) => 50 + (third - 1) * PITCH))
    .sort(([x1, y1], [x2, y2]) => y1 - y2 || x1 - x2);
  return places.map((place, at) => {
    const group = digits.slice(at, at + 1 < places.length ? at + 1 : undefined);
    const size = SIZE / Math.sqrt(group.length);
    return written(group.join(","), place, { class: "own corner", "font-size": size });
  });
}

export const centreMarks = (digits) =>
  lines(digits.at(-1) > 9 ? ranges(digits) : digits, "own centre");

/** One line or two, as large as will fit. */
function lines(words, kind, y = 50) {
  const joined = (some) => some.join(words.some((word) => String(word).length > 1) ? " " : "");
  const half = joined(words).length > MOST_IN_A_LINE ? Math.ceil(words.length / 2) : words.length;
  const texts = [words.slice(0, half), words.slice(half)].map(joined).filter(Boolean);
  const size = Math.min(SIZE + 1, WIDTH / FIGURE / Math.max(...texts.map((text) => text.length)));
  return texts.map((text, at) =>
    written(text, [50, y + size * 0.9 * (at - (texts.length - 1) / 2)], {
      class: kind,
      "font-size": size,
    }),
  );
}

/**
 * Where a hint shows candidates, each digit has its own spot, and the player's are underlined.
 * With too many digits for spots, the hint's list stands above the player's.
 */
export function notesAmongCandidates({ marks, corners, left = [], struck }, spots, size) {
  const own = [...new Set([...marks, ...corners])].sort((a, b) => a - b);
  if (!Object.keys(spots).length) {
    // The step's own drawing lists what it leaves.
    const found = struck.length ? [] : lines(ranges(left), "found", own.length ? 32 : 50);
    return { marks: [...found, ...lines(ranges(own), "own", 74)] };
  }
  const underline = ([x, y]) =>
    svg("path", { d: `M${x - size * 0.3} ${y + size * 0.46}h${size * 0.6}` });
  return {
    marks: [...new Set([...left, ...own])].map((digit) =>
      written(digit, spots[digit], { class: left.includes(digit) ? "found" : "own" }),
    ),
    underlines: own.map((digit) => underline(spots[digit])),
  };
}
