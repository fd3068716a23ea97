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

/** What the browser would not keep. It serves until the page closes. @type {Map<string, any>} */
const unsaved = new Map();

let hasWarned = false;

/** @param {string} kind */
const formatOf = (kind) => `yomisuji-site-${kind}`;

/** Whether this release may read or replace an entry. @type {(kind: string, entry: any) => boolean} */
const isKnown = (kind, entry) => entry?.format === formatOf(kind) && entry.version === VERSION;

/**
 * @template {keyof Stored} K
 * @param {K} kind
 * @returns {Promise<Stored[K] | undefined>}
 */
export async function load(kind, name = "") {
  const key = `${kind}/${name}`;
  if (unsaved.has(key)) return unsaved.get(key);
  const entry = await database()
    .then((open) => open.get(STORE, key))
    .catch(() => undefined);
  if (entry && !isKnown(kind, entry)) notify(t("store-newer"));
  return isKnown(kind, entry) ? entry.value : undefined;
}

/**
 * @template {keyof Stored} K
 * @param {K} kind
 * @returns {Promise<Stored[K][]>}
 */
export async function loadAll(kind) {
  const entries = await database()
    .then((open) => open.getAll(STORE, IDBKeyRange.bound(`${kind}/`, `${kind}/\uffff`)))
    .catch(() => []);
  return entries.filter((entry) => isKnown(kind, entry)).map((entry) => entry.value);
}

/**
 * Stores a value, or removes one. What a later release wrote is left as it is.
 * @template {keyof Stored} K
 * @param {K} kind
 * @param {Stored[K] | undefined} value
 */
export async function save(kind, value, name = "") {
  const key = `${kind}/${name}`;
  unsaved.set(key, value);
  try {
    const { store, done } = (await database()).transaction(STORE, "readwrite");
    const write = async () => {
      const old = await store.get(key);
      if (old && !isKnown(kind, old)) throw t("store-newer");
      await (value === undefined
        ? store.delete(key)
        : store.put({ format: formatOf(kind), version: VERSION, value }, key));
    };
    await Promise.all([write(), done]);
    if (unsaved.get(key) === value) unsaved.delete(key);
  } catch (error) {
    if (!hasWarned) notify(t("store-failed", { cause: causeOf(error) }));
    hasWarned = true;
  }
}
