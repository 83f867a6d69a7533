// The rules of the clock: the first time, practice, and the named best.

import { blankRecord } from "./saved.js";

export const LONGEST_NAME = 20;

export const isPasted = (name) => name.split("/")[0] === "pasted";

/** A chart's record counts only for the very layout that it was made on. */
export function recordOf(data, puzzle) {
  const record = data.charts[puzzle.name];
  const { text, title, identity } = puzzle;
  if (isPasted(puzzle.name)) return { ...(record ?? blankRecord()), layout: text, title, identity };
  const layout = puzzle.cells.map((cell) => `${cell}=${puzzle.givens[cell] ?? ""}`).join(" ");
  return record?.layout === layout ? record : blankRecord(layout);
}

/** Each record with its name, the last played first. */
export const recent = (data) =>
  Object.entries(data.charts)
    .map(([name, record]) => ({ ...record, name }))
    .sort((a, b) => b.played - a.played);

/** Forgets all but the named bests, and the pasted puzzles themselves. */
export function handOver(data) {
  data.name = "";
  for (const [name, { layout, title, identity, best }] of Object.entries(data.charts)) {
    data.charts[name] = { ...blankRecord(layout), title, identity, best };
    if (!best && !isPasted(name)) delete data.charts[name];
  }
}

export function timeText(ms) {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** One stay at a puzzle, from opening it to leaving it. */
export class Visit {
  #store;
  #puzzle;
  #opened;
  #unbroken;
  #began;
  #elapsedBefore;

  constructor(store, puzzle) {
    this.#store = store;
    this.#puzzle = puzzle;
    this.update((record) => (record.played = Date.now()));
  }

  /** The calendar runs on while the machine sleeps; the page's own timer cannot be set back. */
  get elapsed() {
    const timed = Math.round(this.#elapsedBefore + performance.now() - this.#began);
    return this.isPractice ? timed : Math.max(timed, Date.now() - this.#opened);
  }

  get canClaim() {
    return this.#mayBeBest && !(this.record.best?.ms <= this.record.first.ms);
  }

  get holdsBest() {
    return this.#mayBeBest && this.record.best?.ms === this.record.first.ms;
  }

  get #mayBeBest() {
    const { first } = this.record;
    return Boolean(this.#puzzle.shelf && first?.unbroken && !first.hinted);
  }

  interrupt() {
    this.#unbroken = false;
  }

  noteHint() {
    this.update((record) => (record.hinted ||= record.first === null));
  }

  finish(ms) {
    this.update((record) => {
      this.isPractice ||= record.first !== null;
      record.first ??= { ms, hinted: record.hinted, unbroken: this.#unbroken };
      // Nothing is edited after a clear, and storage is small.
      Object.assign(record, { undo: [], redo: [] });
    });
  }

  replay() {
    this.isPractice = this.record.first !== null;
    this.#elapsedBefore = 0;
    this.#began = performance.now();
  }

  /** Also changes the name on a best that is held. */
  claim(name) {
    this.update((record, data) => {
      if (!this.canClaim && !this.holdsBest) return;
      data.name = name;
      record.best = { ms: record.first.ms, name };
    });
  }

  /** Edits the record as it is now. If another tab has handed over, the visit begins anew. */
  update(edit) {
    this.#store.update((data) => {
      this.record = data.charts[this.#puzzle.name] = recordOf(data, this.#puzzle);
      if (this.record.opened !== this.#opened) this.#begin(this.record);
      edit(this.record, data);
    });
  }

  #begin(record) {
    this.#unbroken = record.opened === null;
    this.#opened = record.opened ??= Date.now();
    this.replay();
    if (!this.isPractice) this.#elapsedBefore = Math.max(0, Date.now() - this.#opened);
  }
}
