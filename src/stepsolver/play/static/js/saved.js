// The format of what the browser keeps, and its migration. docs/play.md describes it.

import { blankPosition } from "./game.js";

export const VERSION = 2;

export const blankData = () => ({ version: VERSION, name: "", charts: {} });

export const blankRecord = (layout) => ({
  layout,
  title: "",
  identity: "",
  opened: null,
  played: 0,
  hinted: false,
  ...blankPosition(),
  undo: [],
  redo: [],
  first: null,
  best: null,
});

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isText = (value) => typeof value === "string";
const isFlag = (value) => typeof value === "boolean";
const isTime = (value) => Number.isSafeInteger(value) && value >= 0;
const isFirst = (first) => isTime(first?.ms) && isFlag(first.hinted) && isFlag(first.unbroken);
const isBest = (best) => isTime(best?.ms) && isText(best.name);
const hasLists = (byCell) => isObject(byCell) && Object.values(byCell).every(Array.isArray);
const isHistory = (changes) => Array.isArray(changes) && changes.every(isObject);

const isRecord = (record) =>
  isObject(record) &&
  [record.layout, record.title, record.identity].every(isText) &&
  (record.opened === null || isTime(record.opened)) &&
  isTime(record.played) &&
  isFlag(record.hinted) &&
  [record.entries, record.shading].every(isObject) &&
  [record.marks, record.corners, record.colours].every(hasLists) &&
  [record.undo, record.redo].every(isHistory) &&
  (record.first === null || isFirst(record.first)) &&
  (record.best === null || isBest(record.best));

/** Version 1 held the text of one pasted puzzle, which had a record only once it was opened. */
function fromVersion1({ name, pasted, charts }) {
  const records = Object.entries(charts).map(([key, record]) => [
    key,
    isObject(record) && { ...blankRecord(), played: record.opened ?? 0, ...record },
  ]);
  if (pasted !== "" && charts.pasted?.layout !== pasted) {
    records.push([charts.pasted ? "pasted/last" : "pasted", blankRecord(pasted)]);
  }
  return { name, charts: Object.fromEntries(records) };
}

/** The sound parts of what was found, and whether that is all of it. */
export function salvaged(found) {
  if (![1, VERSION].includes(found?.version) || !isObject(found.charts)) {
    return { data: blankData(), whole: false };
  }
  const { name, charts } = found.version === 1 ? fromVersion1(found) : found;
  const sound = Object.entries(charts).filter(([, record]) => isRecord(record));
  return {
    data: { version: VERSION, name: isText(name) ? name : "", charts: Object.fromEntries(sound) },
    whole: isText(name) && sound.length === Object.keys(charts).length,
  };
}
