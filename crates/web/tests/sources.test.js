// Records as people paste them, and the files that the site saves.

import { expect, saved, submit, test } from "./support.js";

/** @type {(page: import("@playwright/test").Page, text: string) => Promise<{ name: string, bytes: Buffer }>} */
async function pasteAndSave(page, text) {
  await page.goto("#explore&open");
  await submit(page, text);
  return saved(page, "#save-kif");
}

test("a link of lishogi's is opened without being fetched", async ({ page }) => {
  const file = await pasteAndSave(page, "https://lishogi.org/analysis/4k4/9/4P4/9/9/9/9/9/K8_b_G_1");
  expect(new TextDecoder("shift_jis").decode(file.bytes)).toContain("先手の持駒：金\r\n");
});

test("a paste is read whatever it declares, and Shift_JIS is saved as .kif", async ({ page }) => {
  const file = await pasteAndSave(page, "#KIF version=2.0 encoding=Shift_JIS\n先手：吉田\n1 ７六歩(77)\n");
  expect(file.name).toMatch(/^\d{8}-\d{6}-吉田\.kif$/);
});

test("a name that Shift_JIS lacks is saved as .kifu", async ({ page }) => {
  const file = await pasteAndSave(page, "先手：𠮷田\n1 ７六歩(77)\n");
  expect(file.name).toMatch(/-𠮷田\.kifu$/);
  expect(file.bytes.toString()).toContain("先手：𠮷田");
});
