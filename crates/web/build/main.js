// Builds the site, the npm package and the engine for ShogiHome, from the bindings and the licence notices, which `cargo xtask web` makes first.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildPackage } from "./package.js";
import { MODULE } from "./paths.js";
import { buildShogiHome } from "./shogihome.js";
import { buildSite } from "./site.js";

const [version, noticesPath, networkPath] = process.argv.slice(2);
if (!noticesPath) throw new Error("expected the version and the licence notices; run `cargo xtask web`");
// Tests import the bindings, which Playwright would otherwise load as CommonJS.
writeFileSync(join(MODULE, "../package.json"), JSON.stringify({ type: "module" }));
const notices = readFileSync(noticesPath, "utf8");
await buildSite(version, notices, networkPath);
await buildPackage(version, notices);
buildShogiHome();
