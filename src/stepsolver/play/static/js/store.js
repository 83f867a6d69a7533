// The browser's storage, which all tabs share.

import { blankData, salvaged, VERSION } from "./saved.js";

const KEY = "stepsolver.play";

const UNAVAILABLE =
  "This browser won’t save anything, so times last only until you close the page.";
const NEWER =
  "Your saved times come from a newer Stepsolver. They are left as they are, and this visit won’t be saved.";
const DAMAGED = "Some saved data was damaged and has been set aside. You can play on.";

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** Reads afresh for every use, since another tab may have written. Falls back on memory. */
export class Store {
  #data = blankData();
  #text = null;
  #saving = true;
  #warn;

  constructor(warn) {
    this.#warn = warn;
  }

  read() {
    this.#withStorage(() => this.#load());
    return this.#data;
  }

  update(edit) {
    edit(this.read());
    this.#withStorage(() => this.#save());
  }

  /** Calls back when another tab has written, or may have while this page was put away. */
  watch(changed) {
    addEventListener("storage", ({ key }) => key === KEY && changed());
    addEventListener("pageshow", ({ persisted }) => persisted && changed());
  }

  #load() {
    const text = localStorage.getItem(KEY);
    if (text === null || text === this.#text) return;
    const found = parsed(text);
    if (Number.isInteger(found?.version) && found.version > VERSION) {
      this.#stopSaving(NEWER);
      return;
    }
    const { data, whole } = salvaged(found);
    [this.#data, this.#text] = [data, text];
    if (whole) return;
    localStorage.setItem(`${KEY}.damaged`, text);
    this.#save();
    this.#warn(DAMAGED);
  }

  /** A tab that only follows another must not write, or it could undo that tab's next move. */
  #save() {
    const text = JSON.stringify(this.#data);
    if (text !== this.#text) localStorage.setItem(KEY, text);
    this.#text = text;
  }

  #withStorage(use) {
    try {
      if (this.#saving) use();
    } catch {
      this.#stopSaving(UNAVAILABLE);
    }
  }

  #stopSaving(why) {
    this.#saving = false;
    this.#warn(why);
  }
}
