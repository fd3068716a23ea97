// Building the page. Strings become text nodes, so nothing from a record is ever read as markup.

/** @typedef {Record<string, string | number | null>} Attributes An attribute that is null is left out. */

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function fill(node, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, String(value));
  }
  node.append(...children);
  return node;
}

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, ...children);

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, ...children);

/** @type {(attributes: Attributes, action: () => void, ...children: (Node | string)[]) => HTMLElement} */
export function button(attributes, action, ...children) {
  const node = html("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", action);
  return node;
}

/** @param {string} id */
export function byId(id) {
  const node = document.getElementById(id);
  if (!node) throw new Error(`the page has no #${id}`);
  return node;
}

/** The JSON in an element. @param {string} id */
export const dataOf = (id) => JSON.parse(byId(id).textContent ?? "");

/** Redraws, and gives the focus back to the element with the same `data-key`. @param {() => void} draw */
export function keepingFocus(draw) {
  const key = document.activeElement?.getAttribute("data-key");
  draw();
  const heir = key && document.querySelector(`[data-key="${key}"]`);
  if (heir instanceof HTMLElement || heir instanceof SVGElement) heir.focus({ preventScroll: true });
}

/** Only the list scrolls: `scrollIntoView` would move what holds it too. @type {(list: Element) => void} */
export function scrollToCurrent(list) {
  const row = list.querySelector("[aria-current]")?.getBoundingClientRect();
  if (!row) return;
  const box = list.getBoundingClientRect();
  if (row.top < box.top || row.bottom > box.bottom) list.scrollTop += row.top - box.top - box.height / 2;
  if (row.left < box.left || row.right > box.right)
    list.scrollLeft += row.left - box.left - (box.width - row.width) / 2;
}
