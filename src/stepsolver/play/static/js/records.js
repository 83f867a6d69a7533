// The rules of the clock: the first time, practice, and the named best.

import { blankRecord } from "./store.js";

export const LONGEST_NAME = 20;

/** A record counts only for the very puzzle that it was made on. */
const layoutOf = (puzzle) =>
  puzzle.text ?? puzzle.cells.map((cell) => `${cell}=${puzzle.givens[cell] ?? ""}`).join(" ");

export function recordOf(data, puzzle) {
  const [record, layout] = [data.charts[puzzle.name], layoutOf(puzzle)];
  return record?.layout === layout ? record : blankRecord(layout);
}

/** Forgets all but the named bests. */
export function handOver(data) {
  data.name = "";
  for (const [name, { layout, best }] of Object.entries(data.charts)) {
    if (best) data.charts[name] = { ...blankRecord(layout), best };
    else delete data.charts[name];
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
  #unbroken;
  #began = performance.now();
  #elapsedBefore = 0;

  constructor(store, puzzle) {
    this.#store = store;
    this.#puzzle = puzzle;
    this.#update((record) => {
      this.#unbroken = record.opened === null;
      record.opened ??= Date.now();
    });
    this.isPractice = this.record.first !== null;
    if (!this.isPractice) this.#elapsedBefore = Math.max(0, Date.now() - this.record.opened);
  }

  /** The calendar runs on while the machine sleeps; the page's own timer cannot be set back. */
  get elapsed() {
    const timed = Math.round(this.#elapsedBefore + performance.now() - this.#began);
    return this.isPractice ? timed : Math.max(timed, Date.now() - this.record.opened);
  }

  get canClaim() {
    const { first, best } = this.record;
    if (!this.#puzzle.shelf || !first?.unbroken || first.hinted) return false;
    return !best || first.ms < best.ms;
  }

  interrupt() {
    this.#unbroken = false;
  }

  keep(position) {
    this.#update((record) => Object.assign(record, position));
  }

  noteHint() {
    this.#update((record) => (record.hinted = true));
  }

  finish(ms) {
    this.#update((record) => {
      this.isPractice ||= record.first !== null;
      record.first ??= { ms, hinted: record.hinted, unbroken: this.#unbroken };
    });
  }

  replay() {
    this.isPractice = true;
    this.#elapsedBefore = 0;
    this.#began = performance.now();
  }

  claim(name) {
    this.#update((record, data) => {
      if (!this.canClaim) return;
      data.name = name;
      record.best = { ms: record.first.ms, name };
    });
  }

  #update(edit) {
    this.#store.update((data) => {
      this.record = data.charts[this.#puzzle.name] = recordOf(data, this.#puzzle);
      edit(this.record, data);
    });
  }
}
