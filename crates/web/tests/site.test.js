// The site as a whole: what it downloads, working offline, and the bench.

import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../build/paths.js";
import { enter, expect, KIF, submit, test } from "./support.js";

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("one small visit, and then everything works with the host gone @phone", async ({ page, host, context }) => {
    await page.goto("");
    await page.evaluate(() => navigator.serviceWorker.ready);
    const network = statSync(join(ROOT, "crates/eval/network/yomisuji.ynn")).size;
    expect(host.sent()).toBeLessThan(2e6 + network);
    const { installabilityErrors } = await (await context.newCDPSession(page)).send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

    host.close();
    await page.goto("about:blank");
    await page.goto("?from=a-friend");
    await submit(page, KIF);
    await expect(page.locator('#faults [data-ply="3"]')).toBeAttached();
    await page.getByRole("link", { name: "Play" }).click();
    await page.locator("#begin").click();
    await enter(page, "7g7f");
    await expect(page.locator("#status")).toHaveText(/^2\. △.*Your move/);
  });
});

test("the bench searches the recorded nodes, on the vector kernel", async ({ page }) => {
  const [nodes] = readFileSync(join(ROOT, "benches/nodes.txt"), "utf8").split(/\s/);
  await page.goto("#bench");
  await expect(page.locator("#message")).toContainText("kernel");
  expect(await page.locator("#message").innerText()).toMatch(new RegExp(`^${nodes} nodes, .* simd128 kernel$`));
});
