// One puzzle in play. Keyboard, pointer and gamepad all act through its methods.

import { ask } from "./api.js";
import { Board } from "./board.js";
import { cellToward } from "./cells.js";
import { announce, byId, enable } from "./dom.js";
import { Game } from "./game.js";
import { inspect } from "./inspector.js";
import { Ladder } from "./ladder.js";
import { Lesson } from "./lesson.js";
import { overlay } from "./overlay.js";
import { buildPad, drawPad } from "./pad.js";
import { LONGEST_NAME, Visit } from "./records.js";
import { drawClock, drawResults } from "./results.js";
import { allAgree, isChart } from "./rules.js";
import { Typing } from "./typing.js";

const TICK_MS = 250;

export class Table {
  #store;
  #subject;
  #visit;
  #game;
  #board;
  #ladder;
  #typing;
  #ticker;
  #request = new AbortController();
  #pencil = false;
  #hinted = false;
  #clear = null;
  #inspected = "";

  constructor(puzzle, store) {
    this.puzzle = puzzle;
    this.lesson = new Lesson(puzzle, () => this.#draw());
    this.#store = store;
    this.#subject = { puzzle: puzzle.text ?? puzzle.name, draw: !isChart(puzzle) };
    this.#visit = new Visit(store, puzzle);
    this.#game = new Game(puzzle, this.#visit.record);
    this.#board = new Board(puzzle);
    this.#typing = new Typing(puzzle.symbols);
    this.#ladder = new Ladder(this.#subject, this.lesson, {
      noteHint: () => this.#noteHint(),
      redraw: () => this.#draw(),
      enter: (cell, digit) => this.#enterAt(cell, digit),
      erase: (cells) => this.#edit((game) => game.erase(cells)),
      judge: () => this.#judge(false),
    });
    this.selected = puzzle.cells.find((cell) => !(cell in this.#game.digits)) ?? puzzle.cells[0];
    this.#ticker = setInterval(() => drawClock(puzzle, this.#visit, this.#clear), TICK_MS);
    byId("place").textContent = puzzle.place;
    byId("title").textContent = puzzle.title || "Untitled";
    byId("stage").replaceChildren(this.#board.element);
    buildPad(puzzle.symbols);
    this.#draw();
    this.focus();
    this.#judge(this.#visit.isPractice);
  }

  get canEnter() {
    return !this.#clear && this.#game.isOpen(this.selected);
  }

  leave() {
    clearInterval(this.#ticker);
    this.#ladder.reset();
    this.#request.abort();
  }

  interrupt() {
    this.#visit.interrupt();
  }

  focus() {
    this.#board.focus(this.selected);
  }

  select(cell) {
    if (cell === this.selected) return;
    this.selected = cell;
    this.#typing.reset();
    this.#draw();
    announce(this.#inspected);
  }

  /** False at the edge of the board. */
  move(direction) {
    const cell = cellToward(this.puzzle, this.selected, direction);
    if (cell) this.select(cell);
    this.focus();
    return cell !== undefined;
  }

  press(digit, pencil = this.#pencil) {
    this.#typing.reset();
    this.#write(digit, pencil);
  }

  type(figure, pencil = this.#pencil) {
    const typed = this.canEnter && this.#typing.press(figure);
    if (!typed) return;
    if (typed.replaces) this.#game.undo();
    this.#write(typed.digit, pencil);
  }

  erase() {
    this.#revise((game) => game.erase([this.selected]));
  }

  undo() {
    this.#revise((game) => game.undo());
  }

  redo() {
    this.#revise((game) => game.redo());
  }

  /** After a clear, this begins a replay. */
  restart() {
    if (this.#clear) {
      this.#clear = null;
      this.#hinted = false;
      this.#visit.replay();
      this.#game = new Game(this.puzzle, { entries: {}, marks: {} });
      this.#moved();
      this.focus();
    }
    this.#revise((game) => game.restart());
    announce("Restarted.");
  }

  togglePencil() {
    this.#pencil = !this.#pencil;
    this.#typing.reset();
    this.#draw();
    announce(`Pencil ${this.#pencil ? "on" : "off"}.`);
  }

  hint() {
    if (!this.#clear) this.#ladder.climb(this.#game.position);
  }

  /** False if there was nothing to close. */
  closeLesson() {
    if (!this.lesson.isOpen && !this.#ladder.isBusy) return false;
    const hadFocus = byId("lesson").contains(document.activeElement);
    this.#endLesson();
    if (hadFocus) byId(this.#clear ? "walk" : "hint").focus();
    return true;
  }

  async walkThrough() {
    this.lesson.show({ title: "Walkthrough", text: "Working through it…" });
    byId("lesson-body").focus();
    const reply = await this.#ask("walkthrough", this.#subject);
    if (!reply) return;
    const { status, steps, message, html, drawings } = reply;
    if (status !== "solved") return this.lesson.show({ title: "No walkthrough", text: message });
    this.lesson.show({ title: "Walkthrough", steps, drawings, page: html });
    byId("step-on").focus();
  }

  claim(name) {
    if (!name.trim()) return;
    this.#visit.claim(name.trim().slice(0, LONGEST_NAME));
    this.#showResults();
    byId("next").focus();
  }

  #write(digit, pencil) {
    this.#edit((game) =>
      pencil ? game.mark(this.selected, digit) : game.enter(this.selected, digit),
    );
  }

  #enterAt(cell, digit) {
    this.select(cell);
    this.press(digit, false);
  }

  #revise(change) {
    this.#typing.reset();
    this.#edit(change);
  }

  #edit(change) {
    if (this.#clear) return;
    const before = this.#game.position;
    change(this.#game);
    if (this.#game.position !== before) this.#moved();
  }

  #moved() {
    const { position } = this.#game;
    this.#visit.keep(position);
    if (this.#ladder.outlives(position)) this.#draw();
    else this.#endLesson();
    const held = position.entries[this.selected] ?? position.marks[this.selected]?.join(" ");
    announce(
      `${this.selected}: ${held ?? this.puzzle.givens[this.selected] ?? "empty"}. ${this.#inspected}`,
    );
    this.#judge(false);
  }

  #endLesson() {
    this.#request.abort();
    this.#ladder.reset();
    this.lesson.close();
  }

  #noteHint() {
    this.#hinted = true;
    if (!this.#visit.isPractice) this.#visit.noteHint();
  }

  /** A chart is judged here and at once. Other rules are the server's to check. */
  async #judge(isEarlier) {
    if (!this.#game.isFull) return;
    const ms = isEarlier ? this.#visit.record.first.ms : this.#visit.elapsed;
    if (isChart(this.puzzle)) {
      if (!allAgree(this.puzzle, this.#game.digits)) return;
    } else {
      const reply = await this.#ask("check", { puzzle: this.#subject.puzzle });
      if (!reply) return;
      if (reply.status !== "solved") {
        const look = reply.broken.flatMap((rule) => rule.cells);
        return this.lesson.show({ title: "Not yet", text: reply.text, overlay: overlay({ look }) });
      }
    }
    this.#visit.finish(ms);
    this.#clear = { ms, isEarlier, hinted: this.#hinted };
    this.#endLesson();
    this.#showResults();
    byId("results-title").focus();
  }

  /** Null if the request was overtaken, or failed and has said so. */
  async #ask(route, subject) {
    this.#request.abort();
    const { signal } = (this.#request = new AbortController());
    const question = { ...subject, entries: this.#game.position.entries };
    try {
      return await ask(route, question, signal);
    } catch (error) {
      if (!signal.aborted) this.lesson.show({ title: `No ${route}`, text: error.message });
      return null;
    }
  }

  #showResults() {
    drawResults(this.puzzle, this.#visit, this.#clear, this.#store.read().name);
    this.#draw();
    announce(`${byId("results-time").textContent}. ${byId("results-note").textContent}`);
  }

  #draw() {
    const { puzzle, selected, lesson } = this;
    const { entries, marks } = this.#game.position;
    const digits = lesson.digits ?? this.#game.digits;
    this.#board.draw({
      digits,
      marks: this.#clear ? {} : marks,
      selected,
      overlay: lesson.overlay,
    });
    this.#inspected = inspect(puzzle, digits, selected);
    drawClock(puzzle, this.#visit, this.#clear);
    const pencilled = selected in entries ? [] : (marks[selected] ?? []);
    const held = this.#pencil ? pencilled : [entries[selected]];
    drawPad({ held, isOpen: this.canEnter, pencil: this.#pencil });
    enable(byId("undo"), this.#game.canUndo);
    enable(byId("redo"), this.#game.canRedo);
    byId("hint-label").textContent = this.#ladder.label;
    byId("hint").setAttribute("aria-busy", this.#ladder.isBusy);
    byId("table").classList.toggle("cleared", this.#clear !== null);
    byId("table").classList.toggle("teaching", lesson.isOpen);
    byId("lesson").hidden = !lesson.isOpen;
    byId("controls").hidden = this.#clear !== null;
    byId("results").hidden = !this.#clear || lesson.isOpen;
  }
}
