// Handing things to the reader: files and links.

/** @import { Kept } from "./types.js" */
import { byId, html } from "../../review/page/src/dom.js";
import { t } from "../../review/page/src/words.js";
import { kifFile } from "./engine.js";
import { notify } from "./notice.js";

const LONGEST_NAME = 60;
/** How long the browser is given to read what it saves, in milliseconds. */
const SAVING_TIME = 60_000;

/** `2027/01/05 19:30:00`, as KIF writes it. @param {Date} date */
export const kifDate = (date) => date.toLocaleString("sv").replaceAll("-", "/");

/** The date and the title, or the players. @param {Kept} kept */
export function fileNameOf({ date, time, title, game }) {
  const [year = "", ...rest] = (date ?? kifDate(new Date(time))).normalize("NFKC").match(/\d+/g) ?? [];
  const parts = rest.map((part) => part.padStart(2, "0"));
  const names = title ? [title] : [game.black, game.white];
  const name = [year + parts.slice(0, 2).join(""), parts.slice(2, 5).join(""), ...names].filter(Boolean).join("-");
  return [...name].slice(0, LONGEST_NAME).join("") || "game";
}

/** @type {(name: string, content: BlobPart, type: string) => void} */
export function saveFile(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_TIME);
}

/** Other programs take the encoding from the extension, which is `kifu` for UTF-8. @type {(stem: string, kif: string) => void} */
export function saveKif(stem, kif) {
  const file = kifFile(kif);
  saveFile(`${stem}.${file.extension}`, new Uint8Array(file.bytes), "application/octet-stream");
  file.free();
}

/** An installed site has no address bar. Where the browser allows no copying, the link is shown. */
export async function copyLink() {
  // An id means something only in this browser, and whoever is sent a problem should get to try it.
  const link = location.href.replace(/&(id=\w+|answer\b)/g, "");
  try {
    await navigator.clipboard.writeText(link);
    notify(t("link-copied"));
  } catch {
    notify(link);
  }
}

/** Hands over the files that are chosen with an input. @type {(id: string, take: (files: File[]) => unknown) => void} */
export function listenToChooser(id, take) {
  const chooser = /** @type {HTMLInputElement} */ (byId(id));
  byId(`choose-${id}`).addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    if (chooser.files?.length) take([...chooser.files]);
    // Else the same file, once mended, could not be chosen again.
    chooser.value = "";
  });
}
