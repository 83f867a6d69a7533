"use strict";

document.documentElement.classList.add("js");

const byId = (id) => document.getElementById(id);
/** In fog there is a board for each sight of the puzzle. */
const boards = JSON.parse(byId("changes").textContent);
boards[0].svg = byId("board").innerHTML;
let changes, board, spots, opening;
const layer = (name) => board.querySelector(`[data-layer="${name}"]`);
const frames = [...document.querySelectorAll(".frame")];
let current = frames[0];

/** The frames that Back and Next stop at. A folded run's steps count while it is open. */
const stops = () => frames.filter((frame) => !frame.closest("details:not([open])"));
const own = (frame, selector) => [...frame.querySelectorAll(`:scope > ${selector}`)];
const replayed = (steps, count) => Object.assign({}, ...steps.slice(0, Number(count)));

function corner(cell) {
  const [row, column] = cell.match(/\d+/g);
  return [100 * (column - 1), 100 * (row - 1)];
}

function text(cell, [right, down], digit) {
  const [x, y] = corner(cell);
  return `<text x="${x + right}" y="${y + down}" dy=".35em">${digit}</text>`;
}

/** Long lists are faint, so that the cells that are nearly settled stand out. */
function pencilled(cell, content) {
  if (typeof content === "string") return `<g data-in="${cell}">${content}</g>`;
  const digits = content.map((digit) => text(cell, spots[digit], digit)).join("");
  return `<g data-in="${cell}" class="${content.length > 5 ? "many" : "few"}">${digits}</g>`;
}

function useBoard(number) {
  if (changes === boards[number]) return;
  changes = boards[number];
  byId("board").innerHTML = changes.svg;
  board = byId("board").firstElementChild;
  spots = JSON.parse(layer("marks").dataset.spots);
  opening = board.querySelector("desc").textContent;
  for (const legend of document.querySelectorAll("[data-legend]")) {
    legend.hidden = Number(legend.dataset.legend) !== number;
  }
}

function drawBoard() {
  useBoard(Number(current.dataset.board ?? 0));
  const chosen = own(current, ".cases > [aria-pressed=true]")[0];
  const template = own(chosen ?? current, "template")[0];
  layer("overlay").innerHTML = template?.content.firstElementChild.innerHTML ?? "";
  const { cites = "", fills = "" } = layer("overlay").firstElementChild?.dataset ?? {};

  const filled = new Set(fills.split(" "));
  const pencilling = byId("candidates").checked && current !== frames[0];
  const digits = [];
  const marks = [];
  const written = [];
  for (const [cell, content] of Object.entries(replayed(changes.cells, current.dataset.before))) {
    if (typeof content === "number") {
      digits.push(text(cell, [50, 50], content));
      written.push(`${cell} is ${content}`);
    } else if (pencilling && !filled.has(cell)) {
      marks.push(pencilled(cell, content));
    }
  }
  layer("digits").innerHTML = digits.join("");
  layer("marks").innerHTML = marks.join("");
  // What a split concludes does not hold inside one of its cases.
  const settled = replayed(changes.findings, current.dataset[chosen ? "before" : "after"]);
  layer("findings").innerHTML = Object.values(settled).join("");
  board.querySelector("desc").textContent =
    opening + (written.length ? ` Written in by now: ${written.join(", ")}.` : "");

  const cited = new Set(cites.split(" "));
  const clues = [...board.querySelectorAll("[data-clue]")];
  const citing = clues.some((clue) => cited.has(clue.dataset.clue));
  for (const clue of clues) clue.classList.toggle("aside", citing && !cited.has(clue.dataset.clue));
}

function drawControls() {
  const all = stops();
  const place = all.indexOf(current);
  const heading = current.firstElementChild.textContent;
  Object.assign(byId("progress"), { max: all.length - 1, value: place });
  byId("progress").setAttribute("aria-valuetext", heading);
  byId("previous").setAttribute("aria-disabled", place === 0);
  byId("next").setAttribute("aria-disabled", place === all.length - 1);
}

/** Brings the frame's words into the part of the window that the board leaves free. */
function reveal(frame) {
  const stage = document.querySelector(".stage");
  const covered = getComputedStyle(stage).position === "sticky" ? stage.offsetHeight : 0;
  const { top, bottom } = frame.getBoundingClientRect();
  if (frame === frames[0]) scrollTo(0, 0);
  else if (covered) scrollBy(0, top - covered - 8);
  else if (top < 8 || bottom > innerHeight * 0.8) {
    scrollBy(0, top - Math.max(8, Math.min(innerHeight / 4, innerHeight - (bottom - top) - 8)));
  }
}

function show(frame, { scroll = true } = {}) {
  current.removeAttribute("aria-current");
  for (const button of own(current, ".cases > button")) button.setAttribute("aria-pressed", false);
  current = frame;
  frame.setAttribute("aria-current", "step");
  frame.closest("details")?.setAttribute("open", "");
  markCellNames(frame);
  drawBoard();
  drawControls();
  const words = own(frame, ":is(h2, h3, h4, p, ul)").map((part) => part.textContent);
  byId("spoken").textContent = words.join(". ");
  if (scroll) reveal(frame);
}

/** Moving on replaces the address, so the browser's Back undoes only a followed link. */
function go(frame, options) {
  if (!frame || frame === current) return;
  show(frame, options);
  try {
    history.replaceState(null, "", `#${frame.id}`);
  } catch {
    // Some viewers forbid it, and Safari limits how often. The address is a convenience.
  }
}

function move(by) {
  const all = stops();
  go(all[all.indexOf(current) + by]);
}

function followAddress() {
  show(frames.find((frame) => `#${frame.id}` === location.hash) ?? frames[0]);
}

/** Pointing at a cell's name in the words outlines that cell. */
function markCellNames(frame) {
  for (const paragraph of own(frame, "p:not(.warning)")) {
    const parts = paragraph.textContent.split(/\b(r\d+c\d+)\b/);
    const name = (cell) =>
      Object.assign(document.createElement("span"), { className: "cell", textContent: cell });
    paragraph.replaceChildren(...parts.map((part, n) => (n % 2 ? name(part) : part)));
  }
}

document.addEventListener("pointerover", ({ target }) => {
  board.querySelector(".pointed")?.remove();
  if (!target.matches(".cell")) return;
  const [x, y] = corner(target.textContent);
  layer("overlay").insertAdjacentHTML(
    "beforeend",
    `<rect class="pointed" x="${x}" y="${y}" width="100" height="100" rx="8" fill="none"
      stroke="#d6127e" stroke-width="8"/>`,
  );
});

document.querySelector(".text").addEventListener("click", ({ target }) => {
  if (!target.closest(".frame")) return;
  go(target.closest(".frame"), { scroll: false });
  const pressed = target.closest(".cases > button");
  if (!pressed) return;
  for (const button of pressed.parentElement.children) {
    const on = button === pressed && button.getAttribute("aria-pressed") === "false";
    button.setAttribute("aria-pressed", on);
  }
  drawBoard();
});

for (const heading of document.querySelectorAll(".frame > :first-child > a")) {
  heading.addEventListener("click", (event) => event.preventDefault());
}

for (const run of document.querySelectorAll("details")) {
  run.addEventListener("toggle", () => {
    if (!run.open && run.contains(current)) go(run.parentElement, { scroll: false });
    drawControls();
  });
}

document.addEventListener("keydown", (event) => {
  const action = {
    ArrowLeft: () => move(-1),
    ArrowRight: () => move(1),
    Home: () => go(frames[0]),
    End: () => go(frames.at(-1)),
  }[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  action();
});

byId("previous").addEventListener("click", () => move(-1));
byId("next").addEventListener("click", () => move(1));
byId("progress").addEventListener("input", ({ target }) => go(stops()[target.value]));
byId("candidates").addEventListener("change", drawBoard);
addEventListener("hashchange", followAddress);
addEventListener("load", () => location.hash && reveal(current));
followAddress();
