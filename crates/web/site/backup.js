// All that the site stores, as one file, and back. Restoring adds to what is there, and replaces nothing.

/** @import { Kept } from "./types.js" */
import { t } from "../../review/page/src/words.js";
import { Tree } from "./engine.js";
import { contentOf, entryFor, library } from "./library.js";
import { load, loadAll, save } from "./store.js";

const FORMAT = "yomisuji-site-backup";
const VERSION = 1;
const MAX_MEGABYTES = 256;
/** The kinds that are saved, besides the library. Those of `PARTS` are named by an entry's id. */
const PARTS = /** @type {const} */ (["review", "place"]);
const OTHERS = /** @type {const} */ (["setting", "draft"]);

export async function backUp() {
  const kinds = /** @type {const} */ (["kifu", ...PARTS, ...OTHERS, "drill"]);
  const values = await Promise.all(kinds.map(async (kind) => [kind, Object.fromEntries(await loadAll(kind))]));
  return JSON.stringify({ format: FORMAT, version: VERSION, ...Object.fromEntries(values) });
}

/** @param {Blob} file */
async function readBackup(file) {
  if (file.size > MAX_MEGABYTES << 20) throw t("file-too-large", { megabytes: MAX_MEGABYTES });
  const backup = await new Response(file).json().catch(() => null);
  if (backup?.format !== FORMAT) throw t("backup-foreign");
  if (backup.version !== VERSION) throw t("store-newer-file");
  return backup;
}

/** Gives the number of records that were added. @param {Blob} file */
export async function restore(file) {
  const backup = await readBackup(file);
  // Every record is read before any is stored, so that a damaged file changes nothing.
  const entries = Object.values(backup.kifu ?? {}).map((/** @type {Kept} */ kept) => {
    const tree = new Tree(String(kept.kif));
    const { game, date } = contentOf(tree);
    return { kept: { ...kept, game, date }, spareId: entryFor(tree, kept.screen).id };
  });
  const held = await library();
  /** @type {boolean[]} */
  const writes = [];
  let added = 0;
  for (const { kept, spareId } of entries) {
    const twin = held.find(({ kif, screen }) => kif === kept.kif && screen === kept.screen);
    // A record that has changed since the backup is kept in both states.
    const id = twin?.id ?? ((await load("kifu", kept.id)) ? spareId : kept.id);
    for (const kind of PARTS) writes.push(await save(kind, backup[kind]?.[kept.id], id, (old) => old));
    writes.push(await save("kifu", { ...kept, id }, id, (old) => ({ ...old, title: old.title ?? kept.title })));
    if (!twin) added += 1;
  }
  for (const kind of OTHERS) {
    for (const [name, value] of Object.entries(backup[kind] ?? {})) await save(kind, value, name, (old) => old);
  }
  const drill = backup.drill?.[""];
  if (drill) await save("drill", drill, "", (old) => ({ ...old, cards: { ...drill.cards, ...old.cards } }));
  if (!writes.every(Boolean)) throw t("backup-unsaved");
  return added;
}
