import { cpSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE, ROOT } from "../build/paths.js";
import { serve } from "./host.js";
import { command, dataIn, expect, expectSound, KIF, saved, stored, submit, test } from "./support.js";

/** A tiny network, whose values are nothing like the built-in one's. */
const NETWORK = join(ROOT, "crates/train/tests/stored/v1/net.ynn");

test("a network is loaded from an address or a file, is kept, and reviews as in the command @phone", async ({
  page,
  baseURL,
}) => {
  let downloads = 0;
  await page.route("**/net.ynn", (route) => route.fulfill({ path: NETWORK }).then(() => downloads++));
  await page.goto("");
  await page.locator("#network-name").click();
  await page
    .locator("#network-files")
    .setInputFiles({ name: "nn.bin", mimeType: "text/plain", buffer: Buffer.from(KIF) });
  await expect(page.locator("#network-status")).toContainText(/network|file/);
  await expect(page.locator("#network-name")).toContainText("built-in");
  await page.locator("#network-address").fill(`${baseURL}net.ynn`);
  await page.locator("#network-fetch").click();
  await expect(page.locator("#network-name")).toHaveText("Network: net");
  await expectSound(page);
  await stored(page);
  await page.reload();
  await submit(page, KIF, "2000");
  await page.locator("#save-page").waitFor({ state: "attached" });
  const { moves } = JSON.parse(
    String(command(["review", "--nodes=2000", "--json", `--eval-file=${NETWORK}`], KIF).stdout),
  );
  expect(dataIn((await saved(page, "#save-page")).bytes, "game").moves).toEqual(moves);
  expect(downloads).toBe(1);
});

test("the package's engines share one download of a network, and keep it", async ({ page }, info) => {
  const folder = info.outputPath("package");
  cpSync(join(PACKAGE, "package"), folder, { recursive: true });
  const host = await serve(folder);
  let downloads = 0;
  await page.route("**/net.ynn", (route) => route.fulfill({ path: NETWORK }).then(() => downloads++));
  /** @param {string} network */
  const evaluate = (network) =>
    page.evaluate(async (network) => {
      const { createEngine } = await import(new URL("index.js", location.href).href);
      const value = () =>
        new Promise((resolve) => {
          const onLine = (/** @type {string} */ line) => line.startsWith("eval") && resolve(line);
          createEngine({ network, onLine }).then(
            (/** @type {any} */ engine) => engine.send("isready\nposition startpos moves 7g7f\neval"),
            (/** @type {Error} */ error) => resolve(error.message),
          );
        });
      return Promise.all([value(), value()]);
    }, network);
  const native = String(
    command([], `setoption name EvalFile value ${NETWORK}\nisready\nposition startpos moves 7g7f\neval\n`).stdout,
  ).match(/^eval.*/m)?.[0];
  for (let visit = 0; visit < 2; visit++) {
    await page.goto(`${host.url}licences.txt`);
    expect(await evaluate("net.ynn")).toEqual([native, native]);
  }
  expect(downloads).toBe(1);
  expect((await evaluate("README.md"))[0]).toMatch(/^Yomisuji: /);
  host.close();
});
