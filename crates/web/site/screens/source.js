// Where a record comes from: the field, a chosen file or a dropped one.

import { byId } from "../../../review/page/src/dom.js";
import { t } from "../../../review/page/src/words.js";
import { listenToChooser } from "../files.js";
import { save } from "../store.js";

/** To lay out more characters than this would stall the page, so a longer paste is read without being shown. */
const LONGEST_SHOWN = 500_000;

/**
 * @param {AbortSignal} signal
 * @param {string} purpose What the field's text is kept under.
 * @param {string} draft
 * @param {(name: string, content: Blob) => void} take
 */
export function listenToSources(signal, purpose, draft, take) {
  const field = /** @type {HTMLTextAreaElement} */ (byId("record"));
  // A paste may declare the encoding of the file that it was copied from. A byte-order mark overrules that.
  const takeText = (/** @type {string} */ text) => take(t("open-paste"), new Blob(["\ufeff", text]));
  const takeFile = (/** @type {File | undefined} */ file) => file && take(file.name, file);

  field.value = draft;
  field.addEventListener("input", () => save("draft", field.value, purpose));
  field.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.length <= LONGEST_SHOWN) return;
    event.preventDefault();
    takeText(text);
  });
  byId("source").addEventListener("submit", (event) => {
    event.preventDefault();
    takeText(field.value);
  });
  listenToChooser("file", ([file]) => takeFile(file));

  const hover = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") takeFile(event.dataTransfer.files[0]);
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    addEventListener(type, hover, { signal });
}
