// Which screen shows. The address names it: #/shelf/2, #/atlas/2-17, #/pasted/… or #/open?….

import { Atlas } from "./atlas.js";
import { byId, notify, openDialog } from "./dom.js";
import { showOwnRules } from "./help.js";
import { Panels } from "./panels.js";
import { offerAgain } from "./paste.js";
import { Pasted } from "./pasted.js";
import { handOver, isPasted } from "./records.js";
import { isChart } from "./rules.js";
import { sharedName, sharedPosition } from "./sharing.js";
import { Table } from "./table.js";

const SCREENS = ["atlas", "table", "reading"];

export class App {
  /** The puzzle in play, or null elsewhere. */
  table = null;
  panels = new Panels();
  #store;
  #atlas;
  #shelf;
  #request = new AbortController();

  constructor(shelves, store) {
    this.#store = store;
    this.#atlas = new Atlas(shelves, store);
    this.#shelf = this.#atlas.leftOff.shelf;
    this.pasted = new Pasted(store);
    store.watch(() => (this.table ? this.table.sync() : this.#atlas.draw(this.#shelf)));
  }

  async show() {
    const [, name, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)/);
    const shared = name === "open" && new URLSearchParams(query);
    const last = this.table?.puzzle;
    const signal = this.#newRequest();
    this.table?.leave();
    this.table = null;
    openDialog()?.close();
    if (last) notify();
    let puzzle = this.#atlas.chart(name);
    if (shared || isPasted(name)) {
      this.#reveal("reading");
      const text = shared ? (shared.get("puzzle") ?? "") : this.pasted.textOf(name);
      try {
        puzzle = await this.#read(text, signal, shared ? undefined : name);
      } catch (error) {
        if (signal.aborted) return;
        history.replaceState(null, "", "#/");
        this.panels.open("paste").then(() => offerAgain(text, error.message));
      }
      if (signal.aborted) return;
    }
    this.#shelf = puzzle?.shelf ?? Number(name.match(/^shelf\/(\d)$/)?.[1] ?? this.#shelf);
    this.#reveal(puzzle ? "table" : "atlas");
    showOwnRules(puzzle ?? {});
    const game = puzzle?.picture ? "Stepsolver" : "Bosanowa";
    document.title = puzzle?.title ? `${puzzle.title} · ${game}` : game;
    if (!puzzle) return this.#atlas.draw(this.#shelf, last?.name);
    byId("leave").href = `#/shelf/${this.#shelf}`;
    if (isChart(puzzle) && puzzle.warnings?.length) notify(puzzle.warnings.join(" "));
    if (shared) history.replaceState(null, "", `#/${puzzle.name}`);
    this.table = new Table(puzzle, this.#store, shared && sharedPosition(shared, puzzle));
  }

  /** Closes the topmost panel, or else returns to the atlas. */
  back() {
    if (openDialog()) this.panels.close();
    else if (this.table && !this.table.closeLesson()) {
      this.panels.settled.then(() => byId("leave").click());
    }
  }

  /** From the paste panel, whose place in the history the puzzle takes. */
  async play(text) {
    const signal = this.#newRequest();
    byId("paste").addEventListener("close", () => this.#newRequest(), { signal });
    const puzzle = await this.#read(text, signal).catch((error) => {
      if (!signal.aborted) throw error;
    });
    if (signal.aborted) return;
    await this.go(puzzle.position ? sharedName(puzzle, puzzle.position) : puzzle.name);
  }

  go(name) {
    history.replaceState(null, "", `#/${name}`);
    return this.show();
  }

  handOver() {
    this.#store.update(handOver);
    this.#atlas.draw((this.#shelf = 1));
  }

  async #read(text, signal, name) {
    return this.#atlas.chart(text?.trim()) ?? this.pasted.read(text, signal, name);
  }

  #newRequest() {
    this.#request.abort();
    return (this.#request = new AbortController()).signal;
  }

  #reveal(screen) {
    for (const id of SCREENS) byId(id).hidden = id !== screen;
  }
}
