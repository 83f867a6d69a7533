// Which screen shows. The address names it: #/shelf/2, #/atlas/2-17 or #/pasted.

import { Atlas } from "./atlas.js";
import { byId, notify, openDialog } from "./dom.js";
import { showOwnRules } from "./help.js";
import { readPasted } from "./paste.js";
import { handOver } from "./records.js";
import { Table } from "./table.js";

export class App {
  /** The puzzle in play, or null in the atlas. */
  table = null;
  #store;
  #atlas;
  #shelf = 1;
  #pasted = null;

  constructor(shelves, store) {
    this.#store = store;
    this.#atlas = new Atlas(shelves, store);
  }

  async show() {
    const { hash } = location;
    const name = hash.slice(2);
    const puzzle = name === "pasted" ? await this.#lastPasted() : this.#atlas.chart(name);
    if (location.hash !== hash) return;
    const last = this.table?.puzzle;
    this.table?.leave();
    this.table = null;
    openDialog()?.close();
    if (last?.warnings?.length) notify();
    if (puzzle?.warnings?.length) notify(puzzle.warnings.join(" "));
    this.#shelf = puzzle?.shelf ?? Number(name.match(/^shelf\/(\d)$/)?.[1] ?? this.#shelf);
    byId("atlas").hidden = Boolean(puzzle);
    byId("table").hidden = !puzzle;
    byId("leave").href = `#/shelf/${this.#shelf}`;
    document.title = puzzle?.title ? `${puzzle.title} · Bosanowa` : "Bosanowa";
    showOwnRules(puzzle ?? {});
    if (puzzle) this.table = new Table(puzzle, this.#store);
    else this.#atlas.draw(this.#shelf, last?.name);
  }

  /** Closes the topmost panel, or else returns to the atlas. */
  back() {
    if (openDialog()) openDialog().close();
    else if (this.table && !this.table.closeLesson()) byId("leave").click();
  }

  open(panel) {
    if (!openDialog()) byId(panel).showModal();
  }

  async play(text) {
    const chart = this.#atlas.chart(text.trim());
    if (!chart) {
      const puzzle = await readPasted(text);
      if (!byId("paste").open) return;
      this.#pasted = puzzle;
      this.#store.update((data) => (data.pasted = text));
    }
    history.pushState(null, "", `#/${chart?.name ?? "pasted"}`);
    await this.show();
  }

  handOver() {
    this.#store.update(handOver);
    this.#atlas.draw(this.#shelf);
  }

  async #lastPasted() {
    const text = this.#store.read().pasted;
    try {
      if (text) this.#pasted ??= await readPasted(text);
    } catch (error) {
      notify(error.message);
    }
    return this.#pasted;
  }
}
