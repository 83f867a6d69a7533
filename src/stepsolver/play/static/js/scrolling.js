// Text that goes on below says so. Phones draw no scroll bar until it is too late.

const SLACK_PX = 6;

export const hasMoreBelow = (panel) =>
  panel.scrollHeight - panel.scrollTop - panel.clientHeight > SLACK_PX;

export function showScrolling(onChange) {
  for (const panel of document.querySelectorAll(".scrolls")) {
    const mark = () => {
      panel.classList.toggle("more", hasMoreBelow(panel));
      onChange();
    };
    const sizes = new ResizeObserver(mark);
    for (const each of [panel, ...panel.children]) sizes.observe(each);
    panel.addEventListener("scroll", mark);
  }
}
