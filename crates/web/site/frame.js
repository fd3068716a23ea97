// What is around every screen: the tabs and the language.

import { byId, fill } from "../../review/page/src/dom.js";
import table from "../../review/page/src/table.html";
import { localise, t } from "../../review/page/src/words.js";
import { load, save } from "./store.js";

/** The code of the language in use. */
export let language = "en";

/** The reader's own choice, or else the first of the browser's that the site speaks. */
export async function chooseLanguage() {
  const wanted = [await load("setting", "language"), ...navigator.languages.map((locale) => locale.split("-")[0])];
  language = wanted.find((code) => code && Object.hasOwn(BUILD.messages, code)) ?? language;
}

/** The entry that each tab last showed in this visit. @type {Map<string, string>} */
const shownIds = new Map();

/**
 * Marks the tab of a screen, and notes the entry that it shows. Any other tab leads back to what it showed, and
 * this one to its beginning.
 * @type {(name: string, id?: string) => void}
 */
export function markTab(name, id = "") {
  shownIds.set(name, id);
  for (const tab of byId("tabs").querySelectorAll("a")) {
    const own = tab.dataset.screen ?? "";
    const shown = own !== name && shownIds.get(own);
    fill(tab, { "aria-current": own === name ? "page" : null, href: shown ? `#${own}&id=${shown}` : `#${own}` });
  }
}

/** Puts up a screen's fixed markup. Nothing from a record or a link ever goes through here. @param {string} markup */
export function mount(markup) {
  byId("screen").innerHTML = markup.replace("<!--TABLE-->", table);
  document.body.className = "";
}

/** Words the screen and draws it, now and whenever the language changes. @param {() => void} draw */
export function present(draw) {
  localise({ language, messages: BUILD.messages }, () => {
    if (language !== document.documentElement.lang) save("setting", document.documentElement.lang, "language");
    language = document.documentElement.lang;
    document.title = t("site-title");
    draw();
  });
}
