// The site. A file with a hash in its name never changes, so no cache can mix two releases.

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { initSync, messages } from "../../../target/bindings/yomisuji.js";
import { CRATE, emptyFolder, MODULE, SITE } from "./paths.js";

/** @param {Uint8Array} content */
const hashOf = (content) => createHash("sha256").update(content).digest("hex").slice(0, 12);

/** @type {(entry: string, format: "esm" | "iife", constants?: Record<string, unknown>) => Promise<Uint8Array>} */
async function bundle(entry, format, constants = {}) {
  const values = Object.entries({ ...constants, "process.env.NODE_ENV": "production" });
  const { outputFiles } = await build({
    entryPoints: [join(CRATE, "site", entry)],
    define: Object.fromEntries(values.map(([name, value]) => [name, JSON.stringify(value)])),
    loader: { ".html": "text" },
    target: ["chrome108", "firefox114", "safari16.4"],
    bundle: true,
    minify: true,
    charset: "utf8",
    write: false,
    format,
  });
  return outputFiles[0].contents;
}

/** @type {(version: string, licences: string, networkPath?: string) => Promise<void>} */
export async function buildSite(version, licences, networkPath) {
  emptyFolder(SITE);
  const hashed = new Set();
  const emit = (/** @type {string} */ name, /** @type {Uint8Array} */ content) => {
    const file = name.replace(extname(name), `-${hashOf(content)}$&`);
    writeFileSync(join(SITE, file), content);
    hashed.add(file);
    return file;
  };

  const module = readFileSync(MODULE);
  initSync({ module });
  // The folder bears the hash, since a network is named after its file.
  const archive = networkPath && readFileSync(networkPath);
  const network = archive ? `network-${hashOf(archive)}/${basename(networkPath)}` : null;
  const BUILD = {
    version,
    // Not every host compresses, and one that sees `.gz` may have the browser unpack it first.
    module: emit("yomisuji.bin", gzipSync(module, { level: 9 })),
    worker: emit("worker.js", await bundle("workers/worker.js", "iife")),
    network,
    messages: JSON.parse(messages()),
  };
  const page = readFileSync(join(CRATE, "site/index.html"), "utf8")
    .replace("/*SCRIPT*/", emit("site.js", await bundle("main.js", "esm", { BUILD })))
    .replace("/*STYLE*/", emit("site.css", await bundle("site.css", "esm")));
  writeFileSync(join(SITE, "index.html"), page);
  cpSync(join(CRATE, "site/public"), SITE, { recursive: true });

  // Without a revision the service worker takes a file from the browser's cache, and does not download it again.
  const revisionOf = (/** @type {string} */ url) => (hashed.has(url) ? null : hashOf(readFileSync(join(SITE, url))));
  const PRECACHE = readdirSync(SITE).map((url) => ({ url, revision: revisionOf(url) }));
  writeFileSync(join(SITE, "offline.js"), await bundle("workers/offline.js", "iife", { PRECACHE }));
  // These are not in the precache. The site fetches the network when it is idle, and keeps it in its own store.
  if (networkPath && network) cpSync(networkPath, join(SITE, network));
  writeFileSync(join(SITE, "licences.txt"), `\ufeff${licences}`);
}
