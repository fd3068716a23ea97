// Errors in Japanese: from the module, from the browser, and from a worker.

import { expect, linkTo, submit, test } from "./support.js";

test.use({ locale: "ja-JP" });

/** @type {(locator: import("@playwright/test").Locator, cause: string) => Promise<void>} */
async function expectJapanese(locator, cause) {
  await expect(locator).toContainText(cause);
  expect(await locator.innerText()).not.toMatch(/[a-z]{2,} [a-z]{2,}|\{/);
}

test("a bad link says why, in the language that is chosen", async ({ page }) => {
  for (const [address, cause] of [
    ["#explore&moves=7g7f.7g7f", "2手目"],
    ["#review&moves=7g7f.nonsense", "書式が正しくありません"],
    ["#review&sfen=nonsense", "SFEN として読めません"],
    [`#solve&${linkTo("3kk4/9/9/9/9/9/9/9/4K4 b - 1")}`, "後手の玉が二枚あります"],
  ]) {
    await page.goto(address);
    await expectJapanese(page.locator("#message"), cause);
  }
  await page.locator("#language").click();
  await expect(page.locator("#message")).toContainText("White has two kings");
});

test("a module or a worker that cannot be fetched is reported", async ({ page }) => {
  await page.route("**/worker-*.js", (route) => route.abort());
  await page.goto("");
  await submit(page, "▲７六歩");
  await expectJapanese(page.locator("#fault"), "必要なファイルを取得できません");
  await page.route("**/*.bin", (route) => route.abort());
  await page.reload();
  await expectJapanese(page.locator("#message"), "必要なファイルを取得できません");
  await page.route("**/*.bin", (route) => route.fulfill({ status: 404 }));
  await page.reload();
  await expect(page.locator("#message")).toHaveText(/^エンジンを読み込めません.*404/);
});

test("storage that is off and a file that cannot be read are reported", async ({ page }) => {
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("storage is off", "SecurityError");
    };
    Blob.prototype.arrayBuffer = () => Promise.reject(new DOMException("the file has gone", "NotReadableError"));
  });
  await page.goto("");
  await page.locator("#record").fill("▲");
  await expectJapanese(page.locator("#notice"), "ブラウザーの設定で許可されていません");
  await page.locator("#file").setInputFiles({ name: "a.kif", mimeType: "text/plain", buffer: Buffer.from("▲７六歩") });
  await expectJapanese(page.locator("#fault"), "ファイルを読み込めません");
});
