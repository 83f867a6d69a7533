// The board in its frame. Where candidates would be too small to read, it can be enlarged.

import { byId } from "./dom.js";
import { ROLES } from "./overlay.js";

export class View {
  #board;
  #sizes = new ResizeObserver(() => this.#draw());
  /** The player's own choice, or null to leave it to the hint. */
  #wanted = null;
  #isNeeded = false;
  #overlay;

  constructor(board) {
    this.#board = board;
    byId("stage").replaceChildren(board.element);
    this.#sizes.observe(byId("stage"));
  }

  leave() {
    this.#sizes.disconnect();
  }

  toggleZoom() {
    this.#wanted = !(this.#wanted ?? this.#isNeeded);
    this.#draw();
    this.#reveal(this.#area() ?? [byId("stage").querySelector("[tabindex='0']").dataset.cell]);
  }

  /** Once an idea has needed it, the board stays enlarged, and moves only to show an idea's cells. */
  follow(overlay) {
    if (overlay === this.#overlay) return;
    const hasCandidates = Object.keys({ ...overlay?.left, ...overlay?.struck }).length > 0;
    this.#overlay = overlay;
    this.#isNeeded = Boolean(overlay) && (this.#isNeeded || hasCandidates);
    this.#draw();
    if (!this.#area()) return;
    this.#reveal(this.#area());
    this.#reveal(overlay.target);
  }

  #area() {
    const cells = ROLES.flatMap((role) => this.#overlay?.[role] ?? []);
    return cells.length ? cells : null;
  }

  #draw() {
    const [stage, { element, legibleCell, span }] = [byId("stage"), this.#board];
    const fitted = Math.min(stage.offsetWidth / span.across, stage.offsetHeight / span.down);
    const isSmall = fitted < legibleCell;
    const isZoomed = isSmall && (this.#wanted ?? this.#isNeeded);
    element.style.setProperty("--least", isZoomed ? `${legibleCell}px` : "");
    stage.classList.toggle("pans", isZoomed || stage.scrollWidth > stage.offsetWidth + 1);
    byId("zoom").hidden = !isSmall;
    byId("zoom").setAttribute("aria-pressed", isZoomed);
  }

  /** Moves the least that shows all these cells or, if they are too far apart, their middle. */
  #reveal(cells) {
    if (!cells.length) return;
    const frame = byId("stage").getBoundingClientRect();
    const boxes = cells.map((cell) => this.#board.cell(cell).getBoundingClientRect());
    const shift = (near, far) => {
      const before = Math.min(...boxes.map((box) => box[near])) - frame[near];
      const after = Math.max(...boxes.map((box) => box[far])) - frame[far];
      return after > before ? (before + after) / 2 : Math.min(before, 0) + Math.max(after, 0);
    };
    byId("stage").scrollBy(shift("left", "right"), shift("top", "bottom"));
  }
}
