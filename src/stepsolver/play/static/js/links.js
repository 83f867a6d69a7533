// The brass links of a chart. Each shows its gap once that is known.

import { links, placeOf, upTo } from "./cells.js";
import { html } from "./dom.js";
import { gapBetween } from "./rules.js";

const axis = (letter, count) =>
  html(
    "div",
    { class: `axis ${letter}` },
    upTo(count).map((n) => html("span", {}, letter + n)),
  );

export class Links {
  margins = { top: 0.3, right: 0.1, bottom: 0, left: 0.35 };
  legibleCell = 34;
  #links;

  constructor(puzzle) {
    this.#links = links(puzzle).map((link) => {
      const [row, col] = placeOf(link.from);
      const style = `--row:${row};--col:${col}`;
      return { ...link, element: html("div", { class: `link ${link.direction}`, style }) };
    });
    const elements = this.#links.map((link) => link.element);
    const axes = [axis("r", puzzle.rows), axis("c", puzzle.cols)];
    this.element = html("div", { class: "links", "aria-hidden": true }, axes, elements);
  }

  draw({ digits, selected, overlay }) {
    for (const { from, to, element } of this.#links) {
      const label = `gap-${from}-${to}`;
      const gap = gapBetween(digits[from], digits[to]) ?? overlay?.gaps[label];
      element.classList.toggle("lit", !overlay && (from === selected || to === selected));
      element.classList.toggle("hinted", overlay?.rules.includes(label) ?? false);
      element.replaceChildren(gap === undefined ? "" : html("span", { class: "gap" }, gap));
    }
  }
}
