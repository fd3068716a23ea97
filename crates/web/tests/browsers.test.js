// The main paths in Debian's Firefox and WebKit. Playwright drives only its own builds of those, so a page does it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "@playwright/test";
import { CRATE, SITE } from "../build/paths.js";
import { serve } from "./host.js";

const PAGE = `<!doctype html><meta charset="utf-8">
<iframe src="site/index.html" width="390" height="664"></iframe><script type="module" src="main-paths.js"></script>`;
const MINI_BROWSER = (existsSync("/usr/lib") ? readdirSync("/usr/lib") : [])
  .map((name) => `/usr/lib/${name}/webkit2gtk-4.1/MiniBrowser`)
  .find(existsSync);

/** Each browser's program, and the command that opens an address in it. What is not for 127.0.0.1 goes to `port`.
 * @type {Record<string, [string | undefined, (home: string, port: number) => string[]]>} */
const BROWSERS = {
  Firefox: [
    "/usr/bin/firefox-esr",
    (home, port) => {
      const proxy = {
        type: 1,
        http: "127.0.0.1",
        http_port: port,
        ssl: "127.0.0.1",
        ssl_port: port,
        failover_direct: false,
      };
      const lines = Object.entries(proxy).map(
        ([name, value]) => `user_pref("network.proxy.${name}", ${JSON.stringify(value)});`,
      );
      writeFileSync(join(home, "user.js"), lines.join("\n"));
      return ["firefox-esr", "--headless", "--no-remote", "--profile", home];
    },
  ],
  WebKit: [MINI_BROWSER, () => ["xvfb-run", "--auto-servernum", String(MINI_BROWSER), "--geometry=600x900"]],
};

for (const [name, [program, commandFor]] of Object.entries(BROWSERS)) {
  test(`the main paths run in ${name}`, async () => {
    test.skip(!program || !existsSync(program), `${name} is not installed`);
    test.slow();
    const [folder, home] = ["host", "home"].map((part) => test.info().outputPath(part));
    cpSync(SITE, join(folder, "site"), { recursive: true });
    cpSync(join(CRATE, "tests/main-paths.js"), join(folder, "main-paths.js"));
    writeFileSync(join(folder, "index.html"), PAGE);
    mkdirSync(home);
    const [host, listener] = [await serve(folder), createServer().listen(0, "127.0.0.1")];
    await once(listener, "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (listener.address());
    const reported = new Promise((resolve) =>
      listener.on("request", (request, response) =>
        request.url === "/report" ? resolve(json(request)) : response.end(),
      ),
    );
    const [command, ...args] = [...commandFor(home, port), `${host.url}#http://127.0.0.1:${port}/report`];
    const browser = spawn(command, args, { env: { ...process.env, HOME: home }, detached: true, stdio: "ignore" });
    try {
      const outcome = await Promise.race([
        reported,
        once(browser, "exit"),
        setTimeout(240_000, "no report", { ref: false }),
      ]);
      expect(outcome).toEqual(["review", "explore", "play", "set up and solve", "reload"]);
    } finally {
      if (browser.pid && browser.exitCode === null) process.kill(-browser.pid);
      host.close();
      listener.close().closeAllConnections();
    }
  });
}
