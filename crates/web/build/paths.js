import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const CRATE = join(ROOT, "crates/web");
export const MODULE = join(ROOT, "target/bindings/yomisuji_bg.wasm");
export const SITE = join(ROOT, "target/site");
export const PACKAGE = join(ROOT, "target/npm");
export const SHOGIHOME = join(ROOT, "target/shogihome/yomisuji");

/** @param {string} folder */
export function emptyFolder(folder) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
}
