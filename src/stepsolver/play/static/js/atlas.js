// The four shelves and their chart cards.

import { links, placeOf } from "./cells.js";
import { byId, html, svg } from "./dom.js";
import { isPasted, recent, recordOf, timeText } from "./records.js";
import { bestText } from "./results.js";

const SHELF_NAMES = ["Dusk", "Moonrise", "Midnight", "Deep Sky"];

export class Atlas {
  #shelves;
  #store;

  constructor(shelves, store) {
    this.#store = store;
    this.#shelves = shelves.map((charts, at) =>
      charts.map((chart, number) => ({
        ...chart,
        shelf: at + 1,
        number: number + 1,
        place: `${SHELF_NAMES[at]} · ${number + 1}`,
      })),
    );
    this.charts = this.#shelves.flat();
    this.charts.forEach((chart, at) => (chart.next = this.charts[at + 1]?.name));
  }

  chart(name) {
    return this.charts.find((chart) => chart.name === name);
  }

  /** The chart that was played last, or the next one if that is cleared. */
  get leftOff() {
    const data = this.#store.read();
    const last = recent(data).find(({ name, played }) => played && this.chart(name));
    const from = this.charts.findIndex((chart) => chart.name === last?.name);
    const ahead = this.charts.slice(Math.max(from, 0));
    return ahead.find((chart) => !recordOf(data, chart).first) ?? ahead[0];
  }

  /** `last` is the chart that the player has come from, if any. */
  draw(shelf, last) {
    const data = this.#store.read();
    const open = this.#shelves[shelf - 1] ?? this.#shelves[0];
    const cleared = (charts) => charts.filter((chart) => recordOf(data, chart).first).length;
    const hadFocus = byId("shelves").contains(document.activeElement);
    byId("shelves").replaceChildren(
      ...this.#shelves.map((charts) => shelfTab(charts, cleared(charts), charts === open)),
    );
    byId("cards").setAttribute("aria-label", `Charts of ${SHELF_NAMES[open[0].shelf - 1]}`);
    byId("cards").replaceChildren(...open.map((chart) => card(chart, recordOf(data, chart))));
    byId("tally").textContent = `${cleared(this.charts)} of ${this.charts.length} charts cleared`;

    const next = [this.leftOff, ...open].find(
      (chart) => open.includes(chart) && !recordOf(data, chart).first,
    );
    const isBegun = next && recordOf(data, next).opened !== null;
    byId("continue").hidden = !next;
    byId("continue").href = `#/${next?.name ?? ""}`;
    byId("continue").textContent = `${isBegun ? "Continue" : "Play"} ${next?.place}`;
    const [latest] = recent(data);
    const isOwn = Boolean(latest?.played && isPasted(latest.name) && !latest.first);
    byId("continue-own").hidden = !isOwn;
    byId("continue-own").href = `#/${isOwn ? latest.name : ""}`;
    if (hadFocus) byId("shelves").querySelector("[aria-current=page]").focus();
    else if (last) byId("cards").querySelector(`[href="#/${last}"]`)?.focus();
  }
}

function shelfTab(charts, cleared, isOpen) {
  const { shelf } = charts[0];
  const sizes = charts.map((chart) => chart.cells.length);
  return html(
    "a",
    {
      href: `#/shelf/${shelf}`,
      "aria-current": isOpen && "page",
      style: `--done:${cleared / charts.length}`,
    },
    html("b", {}, SHELF_NAMES[shelf - 1]),
    html("span", {}, ` ${Math.min(...sizes)}–${Math.max(...sizes)} tiles`),
    html(
      "span",
      {},
      ` ${cleared} of ${charts.length}`,
      html("span", { class: "unseen" }, " cleared"),
    ),
  );
}

function card(chart, { opened, first, best }) {
  let progress = opened === null ? `${chart.cells.length} tiles` : "Clock running";
  if (first) progress = `✓ ${timeText(first.ms)}${first.hinted ? ", with hints" : ""}`;
  const link = html(
    "a",
    { class: `card ${first ? "done" : ""}`, href: `#/${chart.name}` },
    html("span", { class: "number" }, `${chart.number} `),
    constellation(chart),
    html("b", {}, chart.title),
    html("span", { class: "progress" }, ` ${progress}`),
    best && html("span", { class: "best" }, ` ${bestText(best)}`),
  );
  return html("li", {}, link);
}

/** The shape only: with its numbers, a chart could be solved before its clock starts. */
function constellation(chart) {
  const centre = (cell) =>
    placeOf(cell)
      .reverse()
      .map((at) => at * 10 - 5);
  const wires = links(chart).map(({ from, to }) => `M${centre(from)}L${centre(to)}`);
  const tiles = chart.cells.map((cell) => {
    const [x, y] = centre(cell).map((at) => at - 3.5);
    return svg("rect", {
      x,
      y,
      width: 7,
      height: 7,
      rx: 1.6,
      class: cell in chart.givens ? "given" : "",
    });
  });
  const [width, height] = [Math.max(chart.cols, 5) * 10, Math.max(chart.rows, 4) * 10];
  const viewBox = [chart.cols * 5 - width / 2, chart.rows * 5 - height / 2, width, height].join(
    " ",
  );
  return svg("svg", { viewBox, "aria-hidden": true }, svg("path", { d: wires.join("") }), tiles);
}
