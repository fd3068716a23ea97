// Choosing the network: a file, an address, the one that came with the site, or the built-in one.

import { byId } from "../../../review/page/src/dom.js";
import { t } from "../../../review/page/src/words.js";
import { listenToChooser } from "../files.js";
import { adopt, adoptFrom, useBuiltIn } from "../network.js";
import { causeOf } from "../notice.js";
import { load } from "../store.js";
import markup from "./network.html";

/** Puts the choice in the place of `#network`, and gives the function that draws it. */
export function mountNetworkChoice() {
  byId("network").outerHTML = markup;
  const [title, status] = [byId("network-name"), byId("network-status")];
  const address = /** @type {HTMLInputElement} */ (byId("network-address"));
  const draw = async () => {
    title.textContent = t("network-name", { name: (await load("network"))?.name ?? t("built-in") });
  };
  const follow = async (/** @type {Promise<string[]>} */ adopting) => {
    status.textContent = t("open-reading");
    status.textContent = (await adopting.catch((error) => [error])).map(causeOf).join("\n");
    await draw();
  };
  listenToChooser("network-files", (files) => follow(adopt(files)));
  byId("network-form").addEventListener("submit", (event) => {
    event.preventDefault();
    follow(adoptFrom(address.value));
  });
  byId("network-bundled").hidden = !BUILD.network;
  byId("network-bundled").addEventListener("click", () => follow(adoptFrom(BUILD.network ?? "")));
  byId("network-built-in").addEventListener("click", () => follow(useBuiltIn().then(() => [])));
  return draw;
}
