// The licences of what the module and the scripts hold, which must go wherever those do.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CRATE, ROOT } from "./paths.js";

/** @typedef {{ name: string, license: string, folder: string }} Library */

/** @param {string[]} args */
const cargo = (...args) =>
  execFileSync(process.env.CARGO ?? "cargo", [...args, "--locked"], {
    cwd: ROOT,
    encoding: "utf8",
    maxBuffer: 1 << 26,
  });

/** @returns {Library[]} */
function crates() {
  const target = "wasm32-unknown-unknown";
  const tree = cargo(
    "tree",
    "--package=yomisuji-web",
    `--target=${target}`,
    "--edges=normal,no-proc-macro",
    "--prefix=none",
  );
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {{ name: string, version: string, license: string, source: string | null, manifest_path: string }[]} */
  const packages = JSON.parse(cargo("metadata", "--format-version=1", `--filter-platform=${target}`)).packages;
  return packages
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map(({ name, license, manifest_path }) => ({ name, license, folder: dirname(manifest_path) }));
}

/** @returns {Library[]} */
function scripts() {
  /** @type {Record<string, { dev?: boolean, license: string }>} */
  const packages = JSON.parse(readFileSync(join(CRATE, "package-lock.json"), "utf8")).packages;
  return Object.entries(packages)
    .filter(([path, { dev }]) => path && !dev)
    .map(([path, { license }]) => ({ name: path.replace("node_modules/", ""), license, folder: join(CRATE, path) }));
}

/** Each text once, under the names of all that use it. */
export function licences() {
  const libraries = [{ name: "Yomisuji", license: "MIT OR Apache-2.0", folder: ROOT }, ...crates(), ...scripts()];
  /** @type {Map<string, string[]>} */
  const users = new Map();
  for (const { name, folder } of libraries) {
    for (const file of readdirSync(folder).filter((file) => /^(licen[cs]e|copyright|notice)/i.test(file))) {
      const text = readFileSync(join(folder, file), "utf8")
        .replace(/^[ \t]+|\r/gm, "")
        .trim();
      users.set(text, [...(users.get(text) ?? []), name]);
    }
  }
  const list = libraries.map(({ name, license }) => `${name}: ${license}`).join("\n");
  return `${[list, ...[...users].map(([text, names]) => `==== ${names.join(", ")}\n\n${text}`)].join("\n\n")}\n`;
}
