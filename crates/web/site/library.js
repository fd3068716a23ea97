// The library: every game, analysis and problem that the site has been given. Nothing in it replaces anything else.

/** @import { Game, Kept, Screen } from "./types.js" */
import { kifOf, lineOf, Tree } from "./engine.js";
import { addressOf, gameIn, isSameGame } from "./game.js";
import { load, loadAll, save } from "./store.js";

/** The fields of an entry that follow from its tree. @param {Tree} tree */
export const contentOf = (tree) => ({
  kif: tree.kif(),
  game: lineOf(tree, []).game,
  date: tree.date() ?? null,
  time: Date.now(),
});

/** An entry that is not stored yet. @type {(tree: Tree, screen: Screen) => Kept} */
export function entryFor(tree, screen) {
  const content = contentOf(tree);
  const id = Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");
  return { id, screen, title: null, isGame: content.game.moves.length > 0, ...content };
}

/** Every entry, the latest first. */
export const library = async () => [...(await loadAll("kifu")).values()].sort((a, b) => b.time - a.time);

/** Adds a record, unless the same screen has the very same one. @type {(kif: string, screen: Screen) => Promise<Kept>} */
export async function keep(kif, screen) {
  const entry = entryFor(new Tree(kif), screen);
  const same = (await library()).find((kept) => kept.kif === entry.kif && kept.screen === screen);
  if (!same) save("kifu", entry, entry.id);
  return same ?? entry;
}

/** @param {Kept} kept */
export const discard = ({ id }) =>
  Promise.all(/** @type {const} */ (["kifu", "place", "review"]).map((kind) => save(kind, undefined, id)));

/** The entry that an address names, or else one for the game that it carries.
 * @type {(fields: URLSearchParams, screen: Screen) => Promise<Kept | undefined>} */
export async function entryAt(fields, screen) {
  const [named, game] = [await load("kifu", fields.get("id") ?? ""), gameIn(fields)];
  if (named || !game) return named;
  const isReviewOf = (/** @type {Kept} */ kept) => kept.screen === "review" && isSameGame(kept.game, game);
  return (screen === "review" && (await library()).find(isReviewOf)) || keep(kifOf(game), screen);
}

/** The address of an entry. It carries the game too, for a browser that lacks the entry.
 * @type {(kept: Kept, screen?: Screen, game?: Game, ply?: number) => string} */
export const addressIn = (kept, screen = kept.screen, game = kept.game, ply = undefined) =>
  `${addressOf(screen, game, ply)}&id=${kept.id}`;
