/** @import { Page } from "@playwright/test" */
import { readFileSync } from "node:fs";
import { enter, expect, KIF, submit, test } from "./support.js";

/** Every kind of entry, as version 1 wrote it. @type {Record<string, { version: number, value: any }>} */
const SAMPLE = JSON.parse(readFileSync(new URL("stored/v1.json", import.meta.url), "utf8"));

/** Puts entries into the site's store, and gives all that it then holds. @type {(page: Page, entries: object) => Promise<unknown[]>} */
const stock = (page, entries) =>
  page.evaluate(async (entries) => {
    /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
    const result = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const values = (await result(indexedDB.open("yomisuji"))).transaction("values", "readwrite").objectStore("values");
    for (const [key, entry] of Object.entries(entries)) {
      if (entry.value.bytes) entry.value.bytes = new Uint8Array(entry.value.bytes);
      values.put(entry, key);
    }
    const held = values.getAll();
    await new Promise((resolve) => values.transaction.addEventListener("complete", resolve));
    return held.result;
  }, entries);

test("what version 1 stored is read", async ({ page }) => {
  await page.goto("");
  await page.locator("#record").waitFor();
  await stock(page, SAMPLE);
  await page.reload();
  await expect(page.locator("#record")).toHaveValue("▲２六歩");
  await expect(page.locator("#effort")).toHaveValue("50000");
  await page.locator("#listings a").click();
  await page.locator("#forward").click();
  await expect(page.locator("#comment")).toHaveText("初手");
  await page.getByRole("link", { name: "対局" }).click();
  await expect(page.locator("#status")).toHaveText(/^2\. △.*あなたの手番です/);
  await page.getByRole("link", { name: "検討" }).click();
  await expect(page.locator("#status")).toContainText("1. ▲５六歩");
  await page.goto("#1&review&moves=2g2f");
  await expect(page.locator("#comment")).toHaveText("待機中");
});

test("a question that was stored with no near moves can be answered", async ({ page }) => {
  const link = "moves=7g7f.3c3d&reason=resignation&winner=white";
  const entry = structuredClone(SAMPLE[`review/${link}`]);
  entry.value.puzzles = [{ ply: 1, legal: ["7g7f", "2g2f", "1g1f"], answers: ["2g2f"] }];
  await page.goto("");
  await page.locator("#record").waitFor();
  await stock(page, { [`review/${link}`]: entry });
  await page.goto(`#0&review&${link}`);
  await page.locator('[data-quiz="black"]').click();
  await enter(page, "1g1f");
  await expect(page.locator("#quiz-message")).toContainText("Try again");
  await enter(page, "2g2f");
  await expect(page.locator("#quiz-message")).toContainText("Right!");
});

test("what a later version stored is left as it is", async ({ page }) => {
  const later = { ...SAMPLE["match/"], version: 2 };
  await page.goto("");
  await page.locator("#record").waitFor();
  await stock(page, { "match/": later });
  await page.getByRole("link", { name: "Play" }).click();
  await expect(page.locator("#notice")).toContainText("A later version of this site stored this");
  await page.locator("#dismiss").click();
  await page.locator("#begin").click();
  await enter(page, "7g7f");
  await expect(page.locator("#status")).toHaveText(/^2\. △/);
  expect(await stock(page, {})).toEqual([later]);
});

test("where nothing can be stored the site says so, and works", async ({ page }) => {
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("storage is off", "SecurityError");
    };
  });
  await page.goto("");
  await page.locator("#record").fill("▲");
  await expect(page.locator("#notice")).toContainText("a reload will lose it. (storage is off)");
  await submit(page, KIF);
  await page.locator('#faults [data-ply="3"]').click();
  await expect(page.locator("#status")).toContainText("blunder");
});
