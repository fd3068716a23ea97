// A message at the foot of the window, which stays until it is dismissed.

import { byId } from "../../review/page/src/dom.js";
import { t } from "../../review/page/src/words.js";

/** The message for each name that the browser gives an error. @type {Record<string, string>} */
const BROWSER_ERRORS = {
  NotFoundError: "browser-file",
  NotReadableError: "browser-file",
  QuotaExceededError: "browser-storage-full",
  SecurityError: "browser-denied",
  NotAllowedError: "browser-denied",
  NetworkError: "browser-network",
  RangeError: "browser-memory",
};

/**
 * Why something failed, in the page's language. The browser throws errors in English. The module throws JSON with
 * a text for each language, and the site throws text that is already in the page's.
 * @type {(error: unknown) => string}
 */
export function causeOf(error) {
  if (error instanceof Error) {
    return t(BROWSER_ERRORS[error.name] ?? "browser-other", { name: error.name, message: error.message });
  }
  const text = String(error);
  return text.startsWith('{"en":') ? JSON.parse(text)[document.documentElement.lang] : text;
}

/** @param {string} text */
export function notify(text) {
  byId("notice-text").textContent = text;
  byId("notice").hidden = false;
}

export function dismiss() {
  byId("notice").hidden = true;
}
