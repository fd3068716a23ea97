// Getting a network's bytes. The site uses this too.

/** @import { NamedBytes } from "./files.js" */

export const MAX_MEGABYTES = 256;

/** @type {(name: string, content: Blob) => Promise<NamedBytes>} */
export async function bytesOf(name, content) {
  if (content.size > MAX_MEGABYTES << 20) throw new RangeError(`${name} is over the limit of ${MAX_MEGABYTES} MB`);
  return { name, bytes: new Uint8Array(await content.arrayBuffer()) };
}

/** The last part of an address. @param {URL} url */
export const nameAt = (url) => decodeURIComponent(url.pathname.split("/").at(-1) || "network");

/** @param {URL} url */
export async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new DOMException(`${url}: ${response.status}`, `HTTP ${response.status}`);
  return response.blob();
}
