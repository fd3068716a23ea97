// A network's files, as the module takes them. The site's workers use this too.

import { NetworkFiles } from "../../../target/bindings/yomisuji.js";

/** @typedef {{ name: string, bytes: Uint8Array }} NamedBytes */

/** @param {NamedBytes[]} files */
export function networkFiles(files) {
  const all = new NetworkFiles();
  for (const { name, bytes } of files) all.add(name, bytes);
  return all;
}
