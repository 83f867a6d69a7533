// One puzzle in play. Keyboard, pointer and gamepad all act through its methods.

import { Board } from "./board.js";
import { cellToward } from "./cells.js";
import { announce, byId, enable, notify } from "./dom.js";
import { Finish } from "./finish.js";
import { Light } from "./fog.js";
import { blankPosition, Game, same, valuesOf } from "./game.js";
import { showOwnRules } from "./help.js";
import { inspect } from "./inspector.js";
import { Ladder } from "./ladder.js";
import { Lesson } from "./lesson.js";
import { Pad } from "./pad.js";
import { Visit } from "./records.js";
import { drawClock } from "./results.js";
import { isChart } from "./rules.js";
import { Typing } from "./typing.js";
import { View } from "./view.js";

const TICK_MS = 250;
const MODE_NAMES = {
  entries: "Digits",
  marks: "Pencil marks",
  corners: "Corner marks",
  colours: "Colours",
  shading: "Shading",
};

const HINTED_FROM = ["entries", "marks", "corners", "shading"];

export class Table {
  #visit;
  #game;
  #board;
  #pad;
  #ladder;
  #finish;
  #light;
  #typing = new Typing();
  #ticker;
  #inspected = "";
  #wasFull = false;
  #hasMoved = false;

  /** `brought` is a position that came in the address. */
  constructor(puzzle, store, brought) {
    const subject = { puzzle: puzzle.text ?? puzzle.name, draw: true };
    const lesson = (this.lesson = new Lesson(puzzle, (turned) => this.#draw(turned)));
    const visit = (this.#visit = new Visit(store, puzzle));
    const game = (this.#game = new Game(puzzle));
    this.puzzle = puzzle;
    this.#board = new Board(puzzle);
    this.#pad = new Pad(puzzle);
    this.#finish = new Finish({ game, visit, lesson, store, subject });
    this.#light = new Light(puzzle, subject, () => this.#relight());
    this.#ladder = new Ladder(subject, lesson, {
      noteHint: () => this.#noteHint(),
      enter: (cell, digit) => this.#enterAt(cell, digit),
      retract: (cells) => this.#edit(() => game.retract(cells)),
      judge: () => this.#finish.judge(false),
    });
    game.load(visit.record);
    if (brought) this.#bring(brought);
    this.selection = [puzzle.cells.find((cell) => !(cell in game.digits)) ?? puzzle.cells[0]];
    this.#ticker = setInterval(() => drawClock(puzzle, visit, this.#finish.clear), TICK_MS);
    byId("place").textContent = puzzle.place;
    byId("title").textContent = puzzle.title || "Untitled";
    this.view = new View(this.#board);
    this.#draw();
    this.focus();
    this.#finish.judge(visit.isPractice);
  }

  /** The cell that was selected last, which has the focus. */
  get selected() {
    return this.selection.at(-1);
  }

  get position() {
    return this.#game.position;
  }

  get canEnter() {
    return !this.#finish.clear && this.#game.writable(this.#pad.layer, this.selection).length > 0;
  }

  leave() {
    clearInterval(this.#ticker);
    this.#light.leave();
    this.lesson.end();
    this.view.leave();
  }

  interrupt() {
    this.#visit.interrupt();
  }

  /** Follows another tab. It is for that tab to judge a first solve, and to time it. */
  sync() {
    const before = this.position;
    this.#visit.update((record) => this.#game.load(record));
    const isDone = this.#game.isFull && this.#visit.record.first !== null;
    if (this.#finish.clear && !isDone) this.#finish.reopen();
    this.#follow(before);
    if (isDone && !this.#finish.clear && !this.lesson.isOpen) this.#finish.judge(true);
  }

  focus() {
    this.#board.cell(this.selected).focus();
  }

  /** A chart has one tile selected at a time. */
  select(cells) {
    const selection = isChart(this.puzzle) ? cells.slice(-1) : [...new Set(cells)];
    if (!selection.length || same(selection, this.selection)) return;
    this.selection = selection;
    this.#typing.reset();
    this.#draw();
    announce(selection.length > 1 ? `${selection.length} cells selected.` : this.#inspected);
  }

  pointAt(cell) {
    this.select([cell]);
    this.focus();
    this.#board.flash(cell);
  }

  /** False at the edge of the board. */
  move(direction, extending = false) {
    const cell = cellToward(this.puzzle, this.selected, direction);
    if (cell) this.select([...this.selection.filter((each) => extending && each !== cell), cell]);
    this.focus();
    return cell !== undefined;
  }

  press(value, layer = this.#pad.layer) {
    this.#edit((game) => game.write(layer, this.selection, value));
  }

  type(figure, modifiers) {
    const layer = this.#pad.layerWith(modifiers);
    // The two shades are typed as their buttons stand, 1 and 2.
    const key = layer === "shading" ? { 1: "1", 2: "0" }[figure] : figure;
    const typed = key && this.#typing.press(key, valuesOf(this.puzzle, layer));
    if (!typed) return;
    this.#change((game) => {
      if (!game.writable(layer, this.selection).length) return;
      if (typed.replaces) game.undo();
      game.write(layer, this.selection, typed.digit);
    });
  }

  erase() {
    this.#edit((game) => game.erase(this.selection, this.#pad.layer));
  }

  undo() {
    this.#edit((game) => game.undo());
  }

  redo() {
    this.#edit((game) => game.redo());
  }

  restart() {
    if (this.#edit((game) => game.moveTo(blankPosition()))) announce("Restarted.");
  }

  replay() {
    this.#finish.reopen();
    this.restart();
    this.#draw();
    this.focus();
  }

  toggleMode(layer) {
    this.#pad.toggle(layer);
    this.#typing.reset();
    this.#draw();
    announce(`${MODE_NAMES[this.#pad.layer]}.`);
  }

  nextMode() {
    this.toggleMode(this.#pad.nextLayer);
  }

  hint() {
    if (!this.#finish.clear) this.#ladder.climb(this.position, this.puzzle.shades);
  }

  /** False if there was nothing to close. */
  closeLesson() {
    if (!this.lesson.isOpen) return false;
    const hadFocus = byId("lesson").contains(document.activeElement);
    this.lesson.hide();
    if (hadFocus) byId(this.#finish.clear ? "walk" : "hint").focus();
    return true;
  }

  walkThrough() {
    this.#finish.walkThrough();
  }

  claim(name) {
    this.#finish.claim(name);
    this.#draw();
  }

  drawHintButton() {
    const { label } = this.#ladder;
    byId("hint-label").textContent = label ?? "All told";
    byId("hint").setAttribute("aria-busy", this.lesson.isBusy);
    enable(byId("hint"), Boolean(label));
  }

  /** Someone else may have found these digits, so they win no best. */
  #bring(position) {
    const before = this.position;
    this.#keep((game) => game.moveTo(position));
    if (same(before, this.position)) return;
    this.interrupt();
    if (this.puzzle.shelf) this.#noteHint();
    if (!same(before, blankPosition()))
      notify("The link’s position replaced yours. Undo brings yours back.");
  }

  #enterAt(cell, digit) {
    this.select([cell]);
    this.focus();
    this.press(digit, "entries");
  }

  #edit(change) {
    this.#typing.reset();
    return this.#change(change);
  }

  /** Whether the position has changed. */
  #change(change) {
    if (this.#finish.clear) return false;
    const before = this.position;
    this.#keep(change);
    this.#follow(before);
    if (same(before, this.position)) return false;
    this.#hasMoved = true;
    announce(`${this.#board.cell(this.selected).ariaLabel}. ${this.#inspected}`);
    if (!same(before.entries, this.position.entries)) this.#finish.judge(false);
    return true;
  }

  /** A change is made to the position as it is stored, which another tab may have moved on. */
  #keep(change) {
    this.#visit.update((record) => {
      this.#game.load(record);
      change(this.#game);
      Object.assign(record, this.#game.saved);
    });
  }

  /** Whatever the lesson says was true of the position `before`. */
  #follow(before) {
    const minded = this.#ladder.mindsMarks ? HINTED_FROM : ["entries"];
    if (minded.every((layer) => same(before[layer], this.position[layer]))) this.#draw();
    else this.lesson.end();
  }

  /** A given that comes to light may be the grid's last digit, or push a wrong entry out. */
  #relight() {
    const wasFull = this.#wasFull;
    this.#keep(() => {});
    showOwnRules(this.puzzle);
    this.#draw();
    if (!wasFull && !this.#finish.clear) this.#finish.judge(this.#visit.isPractice && !this.#hasMoved);
  }

  #noteHint() {
    this.#finish.hinted = true;
    this.#visit.noteHint();
  }

  #draw(turned = false) {
    const { puzzle, selection, lesson } = this;
    const { clear } = this.#finish;
    this.#light.follow(this.position.entries);
    this.#wasFull = this.#game.isFull;
    const digits = lesson.digits ?? this.#game.digits;
    const position = clear && lesson.digits ? blankPosition() : this.position;
    this.#board.draw({ ...position, digits, selection, overlay: lesson.overlay });
    this.#inspected = inspect(puzzle, digits, this.selected);
    drawClock(puzzle, this.#visit, clear);
    this.#pad.draw(this.#game.held(this.#pad.layer, selection), this.canEnter);
    enable(byId("undo"), this.#game.canUndo);
    enable(byId("redo"), this.#game.canRedo);
    byId("table").classList.toggle("cleared", clear !== null);
    byId("table").classList.toggle("teaching", lesson.isOpen);
    byId("lesson").hidden = !lesson.isOpen;
    byId("controls").hidden = clear !== null;
    byId("results").hidden = !clear || lesson.isOpen;
    this.drawHintButton();
    if (turned || !lesson.isOpen) this.view.follow(lesson.overlay);
  }
}
