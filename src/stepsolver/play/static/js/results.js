// The clock, the named best, and the panel that follows a clear.

import { byId } from "./dom.js";
import { LONGEST_NAME, timeText } from "./records.js";

export const bestText = (best) => `Best ${timeText(best.ms)} by ${best.name}`;

/** `clear` is null during play, and afterwards has the `ms` that the solve took. */
export function drawClock(puzzle, visit, clear) {
  const { best, hinted } = visit.record;
  const isPractice = visit.isPractice && !clear?.isEarlier;
  const kind = isPractice ? "Practice" : hinted ? "With hints" : "First time";
  const texts = {
    "clock-kind": kind,
    clock: timeText(clear?.ms ?? visit.elapsed),
    best: best ? bestText(best) : puzzle.shelf ? "No best yet" : "",
  };
  for (const [id, text] of Object.entries(texts)) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }
}

export function drawResults(puzzle, visit, clear, lastName) {
  const { first, best } = visit.record;
  const isPractice = visit.isPractice && !clear.isEarlier;
  const hinted = isPractice ? clear.hinted : first.hinted;
  byId("results-title").textContent = puzzle.picture ? "Puzzle solved" : "Chart cleared";
  byId("results-time").textContent =
    `${isPractice ? "Practice" : "First time"} ${timeText(clear.ms)}${hinted ? ", with hints" : ""}`;
  byId("results-note").textContent = isPractice
    ? `Your first time stays ${timeText(first.ms)}.`
    : standing(puzzle, visit);
  byId("claim").hidden = !visit.canClaim && !visit.holdsBest;
  byId("claim-button").textContent = visit.holdsBest ? "Change the name" : "Claim the best";
  byId("claim-name").maxLength = LONGEST_NAME;
  byId("claim-name").value = "";
  byId("claim-name").placeholder = visit.holdsBest ? best.name : lastName || "Stargazer";
  byId("next").href = `#/${puzzle.next ?? ""}`;
  byId("next").textContent = puzzle.next ? "Next chart" : "Atlas";
}

function standing(puzzle, visit) {
  const { first, best } = visit.record;
  if (!puzzle.shelf) return "";
  if (visit.canClaim) return "An uninterrupted first finish: put your name to it.";
  if (first.hinted) return "Only a solve without hints can claim the best.";
  if (!first.unbroken) return "Only a finish in one visit can claim the best.";
  return `The best is ${timeText(best.ms)}, by ${best.name}.`;
}
