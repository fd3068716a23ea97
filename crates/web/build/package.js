// The npm package, as a folder and packed.

import { execSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { CRATE, emptyFolder, MODULE, PACKAGE, ROOT } from "./paths.js";

/** @type {(version: string, licences: string) => Promise<void>} */
export async function buildPackage(version, licences) {
  const [source, folder] = [join(CRATE, "npm"), join(PACKAGE, "package")];
  emptyFolder(PACKAGE);
  await build({
    entryPoints: [join(source, "worker.js")],
    outdir: folder,
    bundle: true,
    format: "esm",
    absWorkingDir: ROOT,
  });
  for (const name of ["index.js", "index.d.ts", "network.js", "supervisor.js", "README.md"])
    cpSync(join(source, name), join(folder, name));
  for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(join(ROOT, name), join(folder, name));
  cpSync(MODULE, join(folder, "yomisuji.wasm"));
  writeFileSync(join(folder, "licences.txt"), licences);
  const manifest = JSON.parse(readFileSync(join(source, "manifest.json"), "utf8"));
  writeFileSync(join(folder, "package.json"), `${JSON.stringify({ ...manifest, version }, null, 2)}\n`);
  execSync("npm pack --silent --pack-destination ..", { cwd: folder });
}
