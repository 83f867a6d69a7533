// What is written on a chart's tile.

import { ranges } from "./cells.js";
import { html } from "./dom.js";

const SPOTS = 9;
const MOST_STRUCK = 3;

export function tileFace({ symbols }, look) {
  const { marks, left = [], asked, supposed } = look;
  const shown = look.offered ?? look.digit ?? supposed;
  if (shown !== undefined) return [large(shown, supposed === shown ? "supposed" : "")];
  const notes = symbols.length <= SPOTS ? inSpots(symbols, look) : asLists(marks, left);
  return [asked && large("?", marks.length + left.length ? "asked faint" : "asked"), notes];
}

const large = (text, kind) =>
  html("span", { class: `digit ${kind}`, style: `--figures:${String(text).length}` }, text);

/** Each digit has its own corner or side, so the player's marks and a hint's can share a tile. */
function inSpots(symbols, { marks, left, struck, asked }) {
  const gone = struck.filter(
    (digit) => marks.includes(digit) || (struck.length <= MOST_STRUCK && !asked),
  );
  const drawn = symbols.map((digit, at) => {
    const kinds = [
      marks.includes(digit) && "own",
      left?.includes(digit) && "found",
      gone.includes(digit) && "struck",
    ].filter(Boolean);
    const style = `grid-area:${Math.floor(at / 3) + 1}/${(at % 3) + 1}`;
    return kinds.length > 0 && html("span", { class: kinds.join(" "), style }, digit);
  });
  return html("span", { class: "marks" }, drawn);
}

function asLists(marks, left) {
  const list = (kind, digits) => html("span", { class: kind }, ranges(digits).join(" "));
  return html("span", { class: "marks listed" }, list("found", left), list("own", marks));
}
