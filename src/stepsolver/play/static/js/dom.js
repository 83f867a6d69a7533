// Builds elements. Strings become text nodes, so a name or a title is never read as markup.

export const byId = (id) => document.getElementById(id);

export const html = (tag, ...rest) => filled(document.createElement(tag), ...rest);

export const svg = (tag, ...rest) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), ...rest);

function filled(element, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export const icon = (name) => svg("svg", {}, svg("use", { href: `#icon-${name}` }));

/** Unlike `disabled`, this leaves the button in reach, so the focus is never lost. */
export function enable(button, enabled) {
  button.setAttribute("aria-disabled", !enabled);
}

export const openDialog = () => document.querySelector("dialog[open]");

/** Says it to a screen reader. */
export function announce(text) {
  byId("announcer").textContent = text;
}

/** Shows a warning above the page, or with no text hides it. */
export function notify(text) {
  byId("notice").hidden = !text;
  byId("notice-text").textContent = text ?? "";
}
