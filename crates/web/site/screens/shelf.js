// The library as a list, under each screen that starts something new.

/** @import { Game, Kept } from "../types.js" */
import { button, byId, html } from "../../../review/page/src/dom.js";
import { playerName, resultText, t } from "../../../review/page/src/words.js";
import { backUp, restore } from "../backup.js";
import { kifOf, situationOf } from "../engine.js";
import { kifDate, listenToChooser, saveFile } from "../files.js";
import { START, withMoves } from "../game.js";
import { addressIn, discard, library } from "../library.js";
import { causeOf, notify } from "../notice.js";
import { save } from "../store.js";
import markup from "./shelf.html";

/** @param {Game} game */
const withHandicap = (game) => ({ ...game, handicap: game.sfen && situationOf(withMoves(game, [])).handicap });

/** @param {Game} game */
export function gameTitle(game) {
  const players = withHandicap(game);
  const [black, white] = [playerName(players, "black"), playerName(players, "white")];
  return t("open-game", { black, white, moves: game.moves.length });
}

/** @param {Kept} kept */
export const titleOf = ({ title, game }) =>
  title ?? (game.moves.length || game.black ? gameTitle(game) : t("library-position"));

/** @type {(kept: Kept, refresh: () => void) => HTMLElement} */
function row(kept, refresh) {
  const { id, game, date, time, screen } = kept;
  const name = titleOf(kept);
  const remove = () => confirm(t("remove-ask", { name })) && discard(kept).then(refresh);
  const rename = () => {
    const title = prompt(t("rename-ask"), name)?.trim();
    if (title === undefined) return;
    const named = (/** @type {Kept} */ old) => ({ ...old, title: title || null });
    save("kifu", named(kept), id, named).then(refresh);
  };
  const state = resultText({ ...withHandicap(game), ending: null }) ?? (screen === "play" && t("library-playing"));
  const facts = [t(`tab-${screen}`), state, date ?? kifDate(new Date(time))].filter(Boolean).join(" · ");
  return html(
    "li",
    {},
    html("a", { href: addressIn(kept) }, name, html("span", { class: "faint" }, facts)),
    button({ class: "rename faint", "aria-label": t("rename-named", { name }) }, rename, t("rename")),
    button({ class: "remove faint", "aria-label": t("remove-named", { name }) }, remove, t("remove")),
  );
}

/** Puts the list in the place of `#shelf`, and gives the function that draws it. @param {AbortSignal} signal */
export function mountShelf(signal) {
  byId("shelf").outerHTML = markup;
  const draw = async () => {
    const blank = kifOf(START);
    const entries = (await library()).filter(({ kif }) => kif !== blank);
    if (signal.aborted) return;
    const none = html("li", { class: "faint" }, t("library-empty"));
    byId("listings").replaceChildren(...(entries.length ? entries.map((kept) => row(kept, draw)) : [none]));
  };
  byId("back-up").addEventListener("click", async () => {
    const day = kifDate(new Date()).slice(0, 10).replaceAll("/", "");
    saveFile(`yomisuji-${day}.json`, await backUp(), "application/json");
  });
  listenToChooser("backup", async ([file]) => {
    const told = (/** @type {number} */ records) => t("backup-restored", { records });
    notify(await restore(file).then(told, (error) => `${file.name}: ${causeOf(error)}`));
    await draw();
  });
  return draw;
}
