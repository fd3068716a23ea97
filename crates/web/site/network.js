// The network that the site thinks with. It is fetched once, kept in the store, and handed to each worker.

import { t } from "../../review/page/src/words.js";
import { bytesOf, download, MAX_MEGABYTES, nameAt } from "../npm/network.js";
import { hire, withWorkers } from "./engine.js";
import { load, save } from "./store.js";

/** Checks a network in a worker, and keeps it if it loads. Gives its warnings. @param {File[]} chosen */
export async function adopt(chosen) {
  if (chosen.some(({ size }) => size > MAX_MEGABYTES << 20)) throw t("file-too-large", { megabytes: MAX_MEGABYTES });
  const files = await Promise.all(chosen.map((file) => bytesOf(file.name, file)));
  const check = async (/** @type {AbortSignal} */ shift) => (await hire(shift)).calls.checkNetwork(files);
  const { name, warnings } = await withWorkers(new AbortController().signal, check);
  await save("network", { name, files });
  return warnings;
}

/** @param {string} address */
export async function adoptFrom(address) {
  const url = new URL(address, location.href);
  const content = await download(url).catch((error) => {
    throw error instanceof TypeError ? t("network-unreachable") : error;
  });
  return adopt([new File([content], nameAt(url))]);
}

/** The choice is stored, so that a bundled network does not come back by itself. */
export const useBuiltIn = () => save("network", { name: null, files: [] });

/** Fetches the network that came with the site, if the reader has chosen none and is not saving data. */
export async function adoptBundled() {
  const isThrifty = /** @type {{ connection?: { saveData: boolean } }} */ (navigator).connection?.saveData;
  if (BUILD.network && !isThrifty && !(await load("network"))) await adoptFrom(BUILD.network);
}
