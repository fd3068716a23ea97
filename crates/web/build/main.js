// Builds the site and the npm package from the bindings. `cargo xtask web` makes those, and then runs this.

import { licences } from "./licences.js";
import { buildPackage } from "./package.js";
import { buildSite } from "./site.js";

const [version] = process.argv.slice(2);
if (!version) throw new Error("expected the version; run `cargo xtask web`");
const notices = licences();
await buildSite(version, notices);
await buildPackage(version, notices);
