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
      page.on("dialog", (dialog) =>
        dialog.type() === "alert" ? faults.push(dialog.message()) : dialog.accept(MARKUP),
      );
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

/** Types a record into the screen that opens one, and submits it. @type {(page: Page, text: string, nodes?: string) => Promise<void>} */
export async function submit(page, text, nodes = QUICK) {
  await page.locator("#record").fill(text);
  await page.locator("#effort option:checked").evaluate((option, nodes) => option.setAttribute("value", nodes), nodes);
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
  const way = test.info().project.use.hasTouch ? "tap" : "click";
  for (const move of moves) {
    await placeOn(page, move.slice(0, 2))[way]();
    await page.locator(`#board .target[data-key="${move.slice(2, 4)}"]`)[way]();
  }
}

/** With the mouse, or where there is touch with a finger. @type {(page: Page, from: string, to: string) => Promise<void>} */
export async function drag(page, from, to) {
  const session = await page.context().newCDPSession(page);
  /** @type {(phase: 0 | 1 | 2, point: { x: number, y: number }) => Promise<unknown>} */
  const send = (phase, point) =>
    test.info().project.use.hasTouch
      ? session.send("Input.dispatchTouchEvent", {
          type: /** @type {const} */ (["touchStart", "touchMove", "touchEnd"])[phase],
          touchPoints: phase < 2 ? [point] : [],
        })
      : page.mouse.move(point.x, point.y).then(() => (phase === 1 ? undefined : page.mouse[phase ? "up" : "down"]()));
  const start = await centreOf(placeOn(page, from));
  await send(0, start);
  await send(1, { x: start.x, y: start.y - 20 });
  await expect(page.locator("#ghost .piece")).toBeVisible();
  const end = await centreOf(placeOn(page, to));
  await send(1, end);
  await send(2, end);
  await expect(page.locator("#ghost")).toHaveCount(0);
}

/** Presses a button, which on a phone may be in the menu. @type {(page: Page, selector: string) => Promise<void>} */
export async function press(page, selector) {
  const button = page.locator(selector).first();
  await button.waitFor({ state: "attached" });
  if (!(await button.isVisible())) await page.locator("#menu").click();
  await button.click();
}

/** Taps one point twice, as fast as a finger does. @type {(page: Page, target: Locator) => Promise<void>} */
export async function tapTwice(page, target) {
  const { x, y } = await centreOf(target);
  await page.mouse.dblclick(x, y);
}

/** @type {(page: Page, name: string) => Promise<void>} */
export const openTab = (page, name) => page.locator(`#tabs [data-screen="${name}"]`).click();

/** The JSON in a page. @type {(page: Buffer, id: string) => any} */
export const dataIn = (page, id) =>
  JSON.parse(String(page).split(`<script id="${id}" type="application/json">`)[1].split("</script>")[0]);

/** The KIF that a screen saves. @param {Page} page */
export const savedKif = async (page) => new TextDecoder("shift_jis").decode((await saved(page, "#save-kif")).bytes);

/** What a button saves. @type {(page: Page, id: string) => Promise<{ name: string, bytes: Buffer }>} */
export async function saved(page, id) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, id)]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** No fault that axe knows of, no message left as its id, and nothing wider than the window. @param {Page} page */
export async function expectSound(page) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`)).toEqual([]);
  expect(await page.locator("body").innerText()).not.toMatch(
    /\b(open|start|play|solve|explore|review|tab|edit|line|branch|library|strategy)-[a-z]|undefined/,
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
