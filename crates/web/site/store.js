// What outlives a reload. Each value in IndexedDB names its format and version; docs/web.md lists them.

/** @import { Stored } from "./types.js" */
import { openDB } from "idb";
import { t } from "../../review/page/src/words.js";
import { causeOf, notify } from "./notice.js";

const VERSION = 1;
const STORE = "values";

/** @type {ReturnType<typeof openDB> | undefined} */
let opening;
const database = async () =>
  (opening ??= openDB("yomisuji", 1, { upgrade: (fresh) => fresh.createObjectStore(STORE) }));

/** What is being written, and what the browser would not keep. It serves until the page closes. @type {Map<string, any>} */
const unsaved = new Map();

/** Carries the key of each value that is written to the site's other tabs. */
const tabs = new BroadcastChannel("yomisuji");

let hasWarned = false;

/** @type {(kind: string, value: unknown) => { format: string, version: number, value: unknown }} */
const entryOf = (kind, value) => ({ format: `yomisuji-site-${kind}`, version: VERSION, value });

/** Whether this release may read or replace an entry. @type {(kind: string, entry: any) => boolean} */
const isKnown = (kind, entry) => entry?.format === entryOf(kind, null).format && entry.version === VERSION;

/** @param {string} kind */
const keysOf = (kind) => IDBKeyRange.bound(`${kind}/`, `${kind}/\uffff`);

/**
 * @template {keyof Stored} K
 * @param {K} kind
 * @returns {Promise<Stored[K] | undefined>}
 */
export async function load(kind, name = "") {
  const key = `${kind}/${name}`;
  const entry = await database()
    .then((open) => open.get(STORE, key))
    .catch(() => undefined);
  if (unsaved.has(key)) return unsaved.get(key);
  if (entry && !isKnown(kind, entry)) notify(t("store-newer"));
  return isKnown(kind, entry) ? entry.value : undefined;
}

/**
 * Every value of a kind, by its name.
 * @template {keyof Stored} K
 * @param {K} kind
 * @returns {Promise<Map<string, Stored[K]>>}
 */
export async function loadAll(kind) {
  const read = async () => {
    const { store } = (await database()).transaction(STORE);
    const [keys, entries] = await Promise.all([store.getAllKeys(keysOf(kind)), store.getAll(keysOf(kind))]);
    return keys.flatMap((key, index) => (isKnown(kind, entries[index]) ? [[key, entries[index].value]] : []));
  };
  const values = new Map(/** @type {[string, any][]} */ ([...(await read().catch(() => [])), ...unsaved]));
  const own = [...values].filter(([key, value]) => key.startsWith(`${kind}/`) && value !== undefined);
  return new Map(own.map(([key, value]) => [key.slice(kind.length + 1), value]));
}

/**
 * Stores a value, or removes one. What a later release wrote is left as it is.
 * @template {keyof Stored} K
 * @param {K} kind
 * @param {Stored[K] | undefined} value
 * @param {(old: Stored[K]) => Stored[K]} [merge] Gives what to store instead, if there is a value already. No other
 * tab can write in between.
 * @returns {Promise<boolean>} Whether the browser has kept it.
 */
export async function save(kind, value, name = "", merge) {
  const key = `${kind}/${name}`;
  unsaved.set(key, value);
  try {
    const { store, done } = (await database()).transaction(STORE, "readwrite");
    const write = async () => {
      const old = await store.get(key);
      if (old && !isKnown(kind, old)) throw t("store-newer");
      const merged = old && merge ? merge(old.value) : value;
      await (merged === undefined ? store.delete(key) : store.put(entryOf(kind, merged), key));
    };
    await Promise.all([write(), done]);
    if (unsaved.get(key) === value) unsaved.delete(key);
    tabs.postMessage(key);
    return true;
  } catch (error) {
    if (!hasWarned) notify(t("store-failed", { cause: causeOf(error) }));
    hasWarned = true;
    return false;
  }
}

/**
 * Calls `changed` whenever another tab may have written a value. A tab that was frozen hears nothing meanwhile, so
 * its return counts too.
 * @type {(kind: keyof Stored, name: string, signal: AbortSignal, changed: () => void) => void}
 */
export function watch(kind, name, signal, changed) {
  tabs.addEventListener("message", ({ data }) => data === `${kind}/${name}` && changed(), { signal });
  document.addEventListener("visibilitychange", changed, { signal });
}
