// The list of earlier reviews.

/** @import { Game, Listing } from "../types.js" */
import { button, byId, html } from "../../../review/page/src/dom.js";
import { playerName, resultText, t } from "../../../review/page/src/words.js";
import { language } from "../frame.js";
import { save } from "../store.js";

/** @param {Game} game */
export function gameTitle(game) {
  const players = { ...game, handicap: null };
  const [black, white] = [playerName(players, "black"), playerName(players, "white")];
  return t("open-game", { black, white, moves: game.moves.length });
}

/** @param {Listing[]} listings */
export function drawEarlier(listings) {
  const row = (/** @type {Listing} */ listing) => {
    const { link, game, date, time } = listing;
    const name = gameTitle(game);
    const remove = async () => {
      if (!confirm(t("remove-ask", { name }))) return;
      listings.splice(listings.indexOf(listing), 1);
      drawEarlier(listings);
      await Promise.all([save("listing", undefined, link), save("review", undefined, link)]);
    };
    const facts = [
      resultText({ ...game, handicap: null, ending: null }),
      date ?? new Date(time).toLocaleDateString(language),
    ];
    return html(
      "li",
      {},
      html("a", { href: `#review&${link}` }, name, html("span", { class: "faint" }, facts.filter(Boolean).join(" · "))),
      button({ class: "remove faint", "aria-label": t("remove-named", { name }) }, remove, t("remove")),
    );
  };
  byId("earlier").hidden = !listings.length;
  byId("listings").replaceChildren(...listings.sort((a, b) => b.time - a.time).map(row));
}
