// A message at the foot of the window, which stays until it is dismissed.

import { byId } from "../../review/page/src/dom.js";

/** The module throws text, and the browser errors. @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} text */
export function notify(text) {
  byId("notice-text").textContent = text;
  byId("notice").hidden = false;
}

export function dismiss() {
  byId("notice").hidden = true;
}
