/** @import { Page } from "@playwright/test" */
import { readFileSync } from "node:fs";
import { enter, expect, KIF, openTab, press, saved, savedKif, submit, test } from "./support.js";

/** Every kind of entry, as version 1 wrote it. @type {Record<string, { version: number, value: any }>} */
const SAMPLE = JSON.parse(readFileSync(new URL("stored/v1.json", import.meta.url), "utf8"));

/** The same data as a backup of version 1, which has each kind of the library. */
const BACKUP = readFileSync(new URL("stored/backup-v1.json", import.meta.url), "utf8");

/** The sample's review opens by its old link with no search, and its game and analysis go on. @param {Page} page */
async function expectLibrary(page) {
  await page.route("**/worker-*.js", () => {});
  await page.goto("#1&review&moves=7g7f.3c3d&reason=resignation&winner=white");
  await page.locator("#next-fault").waitFor();
  await expect(page.locator("#comment")).toHaveText("初手");
  expect((await savedKif(page)).match(/初手|\*\*解析/g)?.sort()).toEqual(["**解析", "**解析", "**解析", "初手"]);
  await openTab(page, "play");
  await expect(page.locator("#status")).toHaveText(/^2\. △.*あなたの手番です/);
  await openTab(page, "explore");
  await expect(page.locator("#status")).toContainText("1. ▲５六歩");
  await page.unrouteAll();
}

/** Puts entries into the site's store, and gives all that it then holds. @type {(page: Page, entries: object) => Promise<any[]>} */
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

test("what the last release stored is moved into the library, whole and once @phone", async ({ page }) => {
  await page.goto("");
  await page.locator("#record").waitFor();
  await stock(page, SAMPLE);
  await page.reload();
  await expect(page.locator("#record")).toHaveValue("▲２六歩");
  await expect(page.locator("#effort")).toHaveValue("50000");
  await page.reload();
  await expect(page.locator("#listings a")).toHaveCount(4);
  const formats = (await stock(page, {})).map(({ format }) => format.split("-").at(-1));
  expect(new Set(formats)).toEqual(new Set(["draft", "kifu", "place", "review", "setting"]));
  await expectLibrary(page);
  // The review that was waiting is made, with its record's comment.
  await page.goto("#1&review&moves=2g2f");
  await page.locator("#next-fault").waitFor();
  await expect(page.locator("#comment")).toHaveText("待機中");
});

test("a game that the last release reviewed has left its field", async ({ page }) => {
  await page.goto("");
  await page.locator("#record").waitFor();
  await stock(page, {
    ...SAMPLE,
    "draft/review": { ...SAMPLE["draft/review"], value: "▲７六歩 △３四歩\nまで2手で後手の勝ち" },
  });
  await page.reload();
  await expect(page.locator("#listings a")).toHaveCount(4);
  await expect(page.locator("#record")).toBeEmpty();
});

test("all that is stored goes to a file and comes back, and replaces nothing @phone", async ({ page }) => {
  const choose = (/** @type {string | Buffer} */ text) =>
    page.locator("#backup").setInputFiles({ name: "a.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await page.goto("");
  await choose(KIF);
  await expect(page.locator("#notice")).toContainText("was not saved by");
  await choose(JSON.stringify({ ...JSON.parse(BACKUP), review: {} }));
  await expect(page.locator("#notice")).toContainText("Records restored: 4.");
  // A record that is there already gets the review that it lacks.
  await choose(BACKUP);
  await expect(page.locator("#notice")).toContainText("Records restored: 0.");
  const { bytes } = await saved(page, "#back-up");
  expect(JSON.parse(String(bytes))).toEqual(JSON.parse(BACKUP));
  await page.reload();
  await expectLibrary(page);
});

test("a question that was stored with no near moves can be answered", async ({ page }) => {
  const link = "moves=7g7f.3c3d&reason=resignation&winner=white";
  const entry = structuredClone(SAMPLE[`review/${link}`]);
  entry.value.puzzles = [{ ply: 1, legal: ["7g7f", "2g2f", "1g1f"], answers: ["2g2f"] }];
  await page.goto("");
  await page.locator("#record").waitFor();
  await stock(page, { [`review/${link}`]: entry, [`listing/${link}`]: SAMPLE[`listing/${link}`] });
  await page.reload();
  await page.locator("#listings a").click();
  await press(page, '[data-quiz="black"]');
  await enter(page, "1g1f");
  await expect(page.locator("#quiz-message")).toContainText("Try again");
  await enter(page, "2g2f");
  await expect(page.locator("#quiz-message")).toContainText("Right!");
});

test("what a later version stored is left as it is", async ({ page }) => {
  const later = { format: "yomisuji-site-kifu", version: 2, value: {} };
  await page.goto("");
  await page.locator("#record").waitFor();
  await stock(page, { "kifu/later": later });
  await page.goto("#play&id=later");
  await expect(page.locator("#notice")).toContainText("A later version of this site stored this");
  await page.locator("#dismiss").click();
  await page.locator("#begin").click();
  await enter(page, "7g7f");
  await expect(page.locator("#status")).toHaveText(/^2\. △/);
  expect(await stock(page, {})).toContainEqual(later);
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
  await press(page, '#faults [data-ply="3"]');
  await expect(page.locator("#status")).toContainText("blunder");
});
