// Moves what the site stored before it had a library into the library.

/** @import { Kept, Screen, Stored } from "./types.js" */
import { kifOf, read, Tree } from "./engine.js";
import { isSameGame } from "./game.js";
import { entryFor } from "./library.js";
import { load, loadAll, save } from "./store.js";

/**
 * Converts each value of an old kind, and removes it once all that it became is safely stored. The ids follow from
 * the values, so two tabs that do this at once, or one that is closed halfway, make no entry twice.
 * @template {"listing" | "order" | "match" | "exploration"} K
 * @param {K} kind
 * @param {(value: Stored[K], add: (kif: string, screen: Screen, fields?: Partial<Kept>) => Kept, name: string) => Promise<boolean>} convert
 */
async function migrate(kind, convert) {
  for (const [name, value] of await loadAll(kind)) {
    /** @type {Promise<boolean>[]} */
    const writes = [];
    /** @type {Parameters<typeof convert>[1]} */
    const add = (kif, screen, fields) => {
      const entry = { ...entryFor(new Tree(kif), screen), id: kind + hashOf(JSON.stringify(value)), ...fields };
      writes.push(save("kifu", entry, entry.id, (old) => old));
      return entry;
    };
    // A value that cannot be converted stays as it is.
    const isDone = await convert(value, add, name).catch((error) => console.warn(error));
    if (isDone && (await Promise.all(writes)).every(Boolean)) await save(kind, undefined, name);
  }
}

/** A polynomial hash of 64 bits. `crypto.subtle` has none on plain HTTP. @param {string} text */
const hashOf = (text) =>
  [...text]
    .reduce((hash, char) => BigInt.asUintN(64, hash * 1099511628211n + BigInt(char.charCodeAt(0))), 0n)
    .toString(36);

/** A pasted game stayed in its field after its review, where the next paste would land inside it. */
async function clearReviewedDraft() {
  const [draft, listings] = await Promise.all([load("draft", "review"), loadAll("listing")]);
  if (!draft || !listings.size) return;
  const [item, ...others] = read(new TextEncoder().encode(`\ufeff${draft}`)).games;
  const isReviewed = item && "game" in item && [...listings.values()].some(({ game }) => isSameGame(game, item.game));
  if (isReviewed && !others.length) await save("draft", undefined, "review");
}

export async function migrateAll() {
  await clearReviewedDraft().catch(console.warn);
  await migrate("listing", async ({ game, time }, add, link) => {
    const reviewed = await load("review", link);
    // Only the annotated record still has the comments, the times and the branches.
    const { id, kif } = add(reviewed?.kif.ja ?? kifOf(game), "review", { time });
    return !reviewed || ((await save("review", { ...reviewed, source: kif }, id)) && save("review", undefined, link));
  });
  await migrate("order", async ({ bytes, index }, add) => {
    const item = read(bytes).games[index];
    return "kif" in item && !!add(item.kif, "review");
  });
  await migrate("match", async ({ game, ...terms }, add) => {
    const { id } = add(kifOf(game), "play", { isGame: true, match: { ...terms, strategy: "any", clock: null } });
    return save("setting", id, "play");
  });
  await migrate("exploration", async ({ game, ply }, add) => {
    const { id } = add(kifOf(game), "explore");
    return (
      (await save("place", { path: game.moves.slice(0, ply), near: "black" }, id)) && save("setting", id, "explore")
    );
  });
}
