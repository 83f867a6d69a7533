// What the browser keeps between visits. docs/play.md describes the format.

const KEY = "stepsolver.play";
const VERSION = 1;

const UNAVAILABLE =
  "This browser won’t save anything, so times last only until you close the page.";
const NEWER =
  "Your saved times come from a newer Stepsolver. They are left as they are, and this visit won’t be saved.";
const DAMAGED = "Some saved data was damaged and has been set aside. You can play on.";

export const blankRecord = (layout) => ({
  layout,
  opened: null,
  hinted: false,
  entries: {},
  marks: {},
  first: null,
  best: null,
});

const blank = () => ({ version: VERSION, name: "", pasted: "", charts: {} });

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isText = (value) => typeof value === "string";
const isFlag = (value) => typeof value === "boolean";
const isTime = (value) => Number.isSafeInteger(value) && value >= 0;
const isFirst = (first) => isTime(first?.ms) && isFlag(first.hinted) && isFlag(first.unbroken);
const isBest = (best) => isTime(best?.ms) && isText(best.name);

const isRecord = (record) =>
  isObject(record) &&
  isText(record.layout) &&
  (record.opened === null || isTime(record.opened)) &&
  isFlag(record.hinted) &&
  isObject(record.entries) &&
  isObject(record.marks) &&
  Object.values(record.marks).every(Array.isArray) &&
  (record.first === null || isFirst(record.first)) &&
  (record.best === null || isBest(record.best));

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** The sound parts of what was found, and whether that is all of it. */
function salvaged(found) {
  const data = blank();
  if (found?.version !== VERSION || !isObject(found.charts)) return { data, whole: false };
  const records = Object.entries(found.charts);
  const sound = records.filter(([, record]) => isRecord(record));
  const texts = ["name", "pasted"].filter((field) => isText(found[field]));
  data.charts = Object.fromEntries(sound);
  for (const field of texts) data[field] = found[field];
  return { data, whole: sound.length === records.length && texts.length === 2 };
}

/** Reads afresh for every use, since another tab may have written. Falls back on memory. */
export class Store {
  #data = blank();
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

  #load() {
    const text = localStorage.getItem(KEY);
    if (text === null) return;
    const found = parsed(text);
    if (Number.isInteger(found?.version) && found.version > VERSION) {
      this.#stopSaving(NEWER);
      return;
    }
    const { data, whole } = salvaged(found);
    this.#data = data;
    if (whole) return;
    localStorage.setItem(`${KEY}.damaged`, text);
    this.#save();
    this.#warn(DAMAGED);
  }

  #save() {
    localStorage.setItem(KEY, JSON.stringify(this.#data));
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
