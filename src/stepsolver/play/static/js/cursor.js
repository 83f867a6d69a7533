// Moves the focus to the nearest control in a direction, on whatever screen or panel is on top.

import { DIRECTIONS } from "./cells.js";
import { openDialog } from "./dom.js";

const CONTROLS = "a[href], button, input, textarea, summary, .cell[tabindex='0']";
const SIDEWAYS_COST = 3;
const SLACK = 4;

const layer = () => openDialog() ?? document.body;

const controls = () =>
  [...layer().querySelectorAll(CONTROLS)].filter((each) => each.checkVisibility());

/** The element under the cursor, if it is on one. */
export function cursor() {
  const element = document.activeElement;
  return element !== document.body && element?.checkVisibility() ? element : null;
}

export function moveCursor(direction) {
  const from = cursor();
  const next = from ? nearest(from, direction) : controls()[0];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
  if (!next) scroll(DIRECTIONS[direction][0] * 120);
}

export function scroll(pixels) {
  const panels = [...layer().querySelectorAll(".scrolls")];
  (panels.find((panel) => panel.checkVisibility()) ?? window).scrollBy(0, pixels);
}

function nearest(from, direction) {
  const here = extent(from, direction);
  const ahead = controls()
    .filter((control) => control !== from)
    .map((control) => {
      const there = extent(control, direction);
      const along = there.near - here.far;
      const aside = Math.max(0, there.start - here.end, here.start - there.end);
      const offCentre = Math.abs(there.start + there.end - here.start - here.end) / 2;
      return { control, along, cost: along + SIDEWAYS_COST * aside + offCentre / 20 };
    })
    .filter(({ along }) => along > -SLACK);
  return ahead.sort((a, b) => a.cost - b.cost)[0]?.control;
}

/** An element's box, turned so that `direction` is the way in which `near` and `far` grow. */
function extent(element, direction) {
  const { top, right, bottom, left } = element.getBoundingClientRect();
  const [near, far, start, end] = {
    up: [-bottom, -top, left, right],
    down: [top, bottom, left, right],
    left: [-right, -left, top, bottom],
    right: [left, right, top, bottom],
  }[direction];
  return { near, far, start, end };
}
