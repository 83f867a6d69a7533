// The second tap of a double tap was meant for what the first one hit, and not for what came next.

import { byId, openDialog } from "./dom.js";

const DOUBLE_TAP_MS = 500;
const SAME_SPOT_PX = 40;

/** A button with `data-changes` does something else once its words have changed. */
const screen = () =>
  [
    location.hash,
    openDialog()?.id,
    ...["table", "controls", "results"].map((id) => byId(id).hidden),
    ...[...document.querySelectorAll("[data-changes]")].map((button) => button.textContent),
  ].join();

export function dropSecondTaps() {
  let last = null;
  let dropping = false;
  const drop = (event) => {
    // A click with no count comes from the keyboard or a gamepad.
    if (!dropping || (event.type === "click" && !event.detail)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  const judge = ({ x, y, timeStamp, target }) => {
    const isSecond =
      last !== null &&
      timeStamp - last.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(x - last.x, y - last.y) < SAME_SPOT_PX;
    const isSteady = target === last?.target && !target.closest("[data-changes]");
    dropping = isSecond && !isSteady && last.screen !== screen();
    if (!dropping) last = { x, y, timeStamp, target, screen: screen() };
  };
  addEventListener("pointerdown", judge, true);
  for (const type of ["pointerdown", "mousedown", "click"]) addEventListener(type, drop, true);
}
