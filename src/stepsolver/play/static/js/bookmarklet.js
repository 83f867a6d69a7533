// A bookmark that, on a SudokuPad page, opens this page with the same puzzle and position.

export const bookmarklet = (home) =>
  `javascript:${encodeURIComponent(`void (${handOver})(${JSON.stringify(home)})`)}`;

/** It runs on the other page, from its own source text, and so can use nothing from here. */
async function handOver(home) {
  if (typeof Framework === "undefined") return alert("Use this on a SudokuPad puzzle.");
  // After a wait, a browser would take the new tab for a pop-up.
  const tab = open();
  try {
    const { cells } = Framework.app.puzzle;
    const listed = (held) =>
      cells
        .map((cell) => [`r${cell.row + 1}c${cell.col + 1}`, ...[held(cell) ?? []].flat()])
        .filter((item) => item.length > 1)
        .map((item) => item.join("-"))
        .join(".");
    const query = new URLSearchParams({
      puzzle: await PuzzleLoader.fetchPuzzle(getPuzzleId()),
      grid: `${cells.at(-1).row + 1}x${cells.at(-1).col + 1}`,
      givens: listed((cell) => cell.given),
      entries: listed((cell) => cell.value),
      marks: listed((cell) => cell.candidates),
      corners: listed((cell) => cell.pencilmarks),
      colours: listed((cell) => cell.colours),
    });
    if (tab) tab.opener = null;
    (tab ?? window).location = `${home}#/open?${query}`;
  } catch (error) {
    tab?.close();
    alert(`Stepsolver could not read this page: ${error.message}`);
  }
}
