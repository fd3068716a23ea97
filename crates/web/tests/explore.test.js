/** @import { Page } from "@playwright/test" */
import { centreOf, enter, expect, expectSound, linkTo, placeOn, stored, submit, test } from "./support.js";

/** With the mouse, or where there is touch with a finger. @type {(page: Page, from: string, to: string) => Promise<void>} */
async function drag(page, from, to) {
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

test("pieces move by tap and by drag, and promotion is asked @phone", async ({ page }) => {
  await page.goto("#explore");
  await page.locator("#think").click();
  await enter(page, "7g7f");
  await drag(page, "3c", "3d");
  await placeOn(page, "8h").click();
  await expect(page.locator("#board .target")).toHaveCount(6);
  await drag(page, "8h", "2b");
  await page.getByRole("button", { name: "Do not promote" }).click();
  await enter(page, "3a2b");
  await drag(page, "B*", "4e");
  await expect(page.locator("#record-line")).toHaveText("▲７六歩△３四歩▲２二角不成△同銀▲４五角");
  await expect(page).toHaveURL(/#5&explore&moves=7g7f\.3c3d\.8h2b\.3a2b\.B\*4e$/);
  await page.locator("#back").click();
  await stored(page);
  await page.goto("");
  await page.getByRole("link", { name: "Explore" }).click();
  await expect(page.locator("#status")).toHaveText("4. △同銀▲Black to move");
});

test("the lines deepen, and one can be played @phone", async ({ page }) => {
  await page.goto("#explore&moves=7g7f.3c3d.8h5e");
  const best = page.locator("#analysis .line").first();
  const depth = async () => Number(await best.getAttribute("data-depth"));
  await expect.poll(depth).toBeGreaterThan(await depth());
  await page.locator("#think").click();
  await expect(page.locator("#analysis .line")).toHaveCount(3);
  await expect(page.locator("#board .arrow")).toHaveAttribute("data-move", /^2b5e/);
  await expectSound(page);
  await best.getByRole("button").first().click();
  await expect(page.locator("#status")).toContainText("4. △同角");
});

test("a pasted position is played to mate by keyboard alone", async ({ page }) => {
  await page.goto("#explore&open");
  await submit(page, "8k/9/7SP/9/9/9/9/9/K8 b G 31");
  await expect(page.locator("#analysis .line").first()).toContainText("▲mate");
  /** @param {string} place */
  const choose = async (place) => {
    const focused = () => page.evaluate(() => document.activeElement?.getAttribute("data-key"));
    while ((await focused()) !== place) await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
  };
  await choose("1c");
  await choose("1b");
  await expect(page.locator("#promote")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(page.locator("#promotion")).toBeHidden();
  await choose("G*");
  await choose("2b");
  await expect(page.locator("#status")).toHaveText("31. ▲２二金▲Black wins (checkmate)");
  await page.keyboard.press("ArrowLeft");
  await expect(page).toHaveURL(/#30&explore/);
});

test("a link that breaks the rules says why", async ({ page }) => {
  await page.goto("#explore&moves=7g7f.7g7f");
  await expect(page.locator("#message")).toContainText("This link cannot be opened: move 2 (7g7f) is illegal");
  await page.goto(`#review&${linkTo("9/9 b - 1")}`);
  await expect(page.locator("#message")).toContainText(/cannot be opened: .*rank/);
});
