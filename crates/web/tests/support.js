// What the browser tests share.

/** @import { Locator, Page } from "@playwright/test" */
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { SITE } from "../build/paths.js";
import { BINARY, serve } from "./host.js";

export { expect };

export const MARKUP = "<img src=x onerror=alert(1)>";
/** A bishop is left to be taken by move 3, spared by move 4, and left again by move 5: plain to any evaluation. */
export const KIF = `先手：${MARKUP}
後手：乙
手数----指手---------消費時間--
   1 ７六歩(77)   ( 0:01/00:00:01)
*${MARKUP}
   2 ３四歩(33)   ( 0:02/00:00:02)
   3 ５五角(88)   ( 1:03/00:01:04)
   4 ８四歩(83)   ( 0:04/00:00:06)
   5 ２六歩(27)   ( 0:05/00:01:09)
   6 ５五角(22)   ( 0:06/00:00:12)
   7 投了
`;
export const QUICK = "50000";

/** Each test has a host of its own, and fails if its page throws, alerts, or asks anything of another host. */
export const test = base.extend(
  /** @type {import("@playwright/test").Fixtures<{ host: Awaited<ReturnType<typeof serve>> }, {}, import("@playwright/test").PlaywrightTestArgs & import("@playwright/test").PlaywrightTestOptions>} */ ({
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from its pattern
    async host({}, use) {
      const host = await serve(SITE);
      await use(host);
      host.close();
    },
    baseURL: ({ host }, use) => use(host.url),
    async page({ page, baseURL }, use) {
      /** @type {string[]} */
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("dialog", (dialog) => (dialog.type() === "confirm" ? dialog.accept() : faults.push(dialog.message())));
      const isOwn = (/** @type {string} */ url) =>
        /^(blob:)?http:\/\/127\.0\.0\.1:/.test(url) || url.startsWith(String(baseURL));
      page.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
      await use(page);
      expect(faults).toEqual([]);
    },
  }),
);

/** Runs the binary on some input. @type {(args: string[], input?: string | Buffer) => { stdout: Buffer, stderr: Buffer }} */
export function command(args, input) {
  const result = spawnSync(BINARY, args, { input, maxBuffer: 1 << 26 });
  if (result.error) throw result.error;
  return result;
}

/** Types a record into the screen that opens one, and submits it. @type {(page: Page, text: string) => Promise<void>} */
export async function submit(page, text) {
  await page.locator("#record").fill(text);
  if (await page.locator("#effort").isVisible()) await page.locator("#effort").selectOption(QUICK);
  await page.locator("#open").click();
}

/** @type {(page: Page, place: string) => Locator} */
export const placeOn = (page, place) => page.locator(`#table [data-key="${place}"]`);

/** @param {Locator} locator */
export const centreOf = (locator) =>
  locator.evaluate((node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  });

/** Enters moves by taps or clicks, each when the board allows it. @type {(page: Page, ...moves: string[]) => Promise<void>} */
export async function enter(page, ...moves) {
  const press = test.info().project.use.hasTouch ? "tap" : "click";
  for (const move of moves) {
    await placeOn(page, move.slice(0, 2))[press]();
    await page.locator(`#board .target[data-key="${move.slice(2, 4)}"]`)[press]();
  }
}

/** What a button saves. @type {(page: Page, id: string) => Promise<{ name: string, bytes: Buffer }>} */
export async function saved(page, id) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator(id).click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** No fault that axe knows of, no message left as its id, and nothing wider than the window. @param {Page} page */
export async function expectSound(page) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`)).toEqual([]);
  expect(await page.locator("body").innerText()).not.toMatch(
    /\b(open|start|play|solve|explore|review|tab)-[a-z]|undefined/,
  );
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

/** The position as the fields of a link. @type {(sfen: string, moves?: string) => string} */
export const linkTo = (sfen, moves = "") => String(new URLSearchParams({ sfen, moves }));

/** Waits for the site's writes, which leaving the page would abort. A read is queued behind them. @param {Page} page */
export const stored = (page) =>
  page.evaluate(
    () =>
      new Promise((resolve) => {
        const opening = indexedDB.open("yomisuji");
        opening.onsuccess = () => {
          opening.result.transaction("values").objectStore("values").count().onsuccess = () => resolve(undefined);
        };
      }),
  );
