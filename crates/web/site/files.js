// Handing things to the reader: files and links.

/** @import { Game } from "./types.js" */
import { html } from "../../review/page/src/dom.js";
import { t } from "../../review/page/src/words.js";
import { kifFile } from "./engine.js";
import { notify } from "./notice.js";

const LONGEST_NAME = 60;
/** How long the browser is given to read what it saves, in milliseconds. */
const SAVING_TIME = 60_000;

/** @type {(game: Game, ending: string, content: BlobPart, type: string) => void} */
export function saveFile({ black, white }, ending, content, type) {
  const name = [...[black, white].filter(Boolean).join("-")].slice(0, LONGEST_NAME).join("") || "game";
  const href = URL.createObjectURL(new Blob([content], { type }));
  html("a", { href, download: name + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_TIME);
}

/**
 * Other programs take the encoding from the extension, so the `kif` of `ending` becomes `kifu` for a file in UTF-8.
 * @type {(game: Game, ending: string, kif: string) => void}
 */
export function saveKif(game, ending, kif) {
  const file = kifFile(kif);
  saveFile(game, ending.replace(/kif$/, file.extension), new Uint8Array(file.bytes), "application/octet-stream");
  file.free();
}

/** An installed site has no address bar. Where the browser allows no copying, the link is shown. */
export async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    notify(t("link-copied"));
  } catch {
    notify(location.href);
  }
}
