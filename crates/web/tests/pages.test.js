// The pages that `yomisuji review --html` writes, opened as files. These tests need the binary, and not the site.

/** @import { Page } from "@playwright/test" */
import { FOLDER, MARKUP } from "./pages.js";
import { centreOf, enter, expect, expectSound, placeOn, press, tapTwice, test } from "./support.js";

test.use({ baseURL: FOLDER.href });

/** @type {(page: Page, name: string, hash?: string) => Promise<unknown>} */
const open = (page, name, hash = "") => page.goto(`${name}.review.html${hash}`);

test("the address keeps the move, the line and the side", async ({ page }) => {
  await open(page, "game");
  await page.locator("#forward").click();
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/#2$/);
  await press(page, '#faults [data-ply="4"]');
  await page.locator('[data-line="better"] button').first().click();
  await page.keyboard.press("f");
  await expect(page).toHaveURL(/#4&line=better&step=1&side=white$/);
  await press(page, "#language");
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("lang", "ja");
  await expect(page.locator("#sfen")).toHaveValue("lnsgkgsnl/1r7/pppppp1pp/6p2/4b4/2P6/PP1PPPPPP/7R1/LNSGKGSNL b b 5");
  await expect(page.locator("#near-hand .name")).toHaveText("△乙");
});

test("buttons go from mistake to mistake, and each shows the better move as an arrow", async ({ page }) => {
  await open(page, "game", "#3");
  await page.locator("#next-fault").click();
  await expect(page.locator("#status")).toContainText("4. △８四歩blunder");
  await expect(page.locator("#board .arrow.better")).toHaveAttribute("data-move", "2b5e");
  await expect(page.locator("#board .arrow.played")).toHaveAttribute("data-move", "8c8d");
  await expect(page.locator('#board .piece[data-square="8c"]')).toBeVisible();
  await page.locator("#forward").click();
  await expect(page.locator('#board .piece[data-square="8d"]')).toBeVisible();
  await page.locator("#previous-fault").click();
  await expect(page.locator('[data-line="refutation"] button').first()).toHaveText("△同角");
  await page.locator("#last").click();
  await expect(page.locator("#board .arrow")).toHaveCount(0);
  await expect(page.locator("#next-fault")).toBeDisabled();
});

test("stepping back out of a better line lands before the move played", async ({ page }) => {
  await open(page, "game", "#4&line=better&step=1");
  await page.locator("#back").click();
  await expect(page).toHaveURL(/#4$/);
});

test("a reason is a sentence, which plays itself on the board", async ({ page }) => {
  await open(page, "game", "#3");
  await expect(page.locator(".reason").first()).toContainText(/bishop/);
  await page.locator(".reason").first().click();
  await expect(page).toHaveURL(/#3&line=reason&step=2$/);
  await press(page, "#language");
  await expect(page.locator(".reason").first()).toContainText("角");
});

test("a comment is text, and starts at its top", async ({ page }) => {
  await open(page, "game", "#1");
  const comment = page.locator("#reading");
  await expect(page.locator("#comment")).toHaveText(MARKUP);
  await open(page, "game", "#3");
  await expect(comment).toContainText("ただ");
  await comment.evaluate((node) => node.scrollTo(0, 200));
  expect(await comment.evaluate((node) => node.scrollTop)).toBe(200);
  await page.locator("#next-fault").click();
  expect(await comment.evaluate((node) => node.scrollTop)).toBe(0);
});

test("the position can be copied", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, "problem", "#41&step=1");
  await press(page, "#copy");
  await expect(page.locator("#copied")).toHaveText("Copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("4k4/9/4P4/9/9/9/9/4K4/9 w G 42");
});

test("a set position keeps its numbers, and a threat plays out after a pass", async ({ page }) => {
  await open(page, "problem", "#41");
  await expect(page.locator("#status")).toContainText("41. ▲５八玉missed mate in 1threatens mate");
  await expect(page.locator("#moves .number")).toHaveText(["", "41", "42"]);
  await page.locator('[data-line="threat"] button').click();
  await expect(page.locator("#sfen")).toHaveValue(/^4k4\/4G4\/4P4\/9\/9\/9\/9\/4K4\/9 w - /);
});

test("the winner and the handicap are stated, in either language", async ({ page }) => {
  await open(page, encodeURIComponent("駒落ち #1"));
  await expect(page.locator("#facts")).toHaveText("▲Black wins (resignation) · Handicap: 二枚落ち");
  await press(page, "#language");
  await expect(page.locator("#facts")).toHaveText("▲下手の勝ち（投了） · 二枚落ち");
  await expect(page.locator("html")).toHaveAttribute("lang", "ja");
});

test("flipping the board flips the graph", async ({ page }) => {
  await open(page, "game");
  const middle = (await centreOf(page.locator("#graph .area.white"))).y;
  const dot = page.locator('#graph .dot[data-ply="3"]');
  expect((await centreOf(dot)).y).toBeGreaterThan(middle);
  await page.keyboard.press("f");
  expect((await centreOf(dot)).y).toBeLessThan(middle);
  await expect(page.locator("#graph-title")).toContainText("△White");
});

test("an upward drag on the graph stays on its move, and a tap near a dot finds it", async ({ page, hasTouch }) => {
  test.skip(!hasTouch);
  await open(page, "game", "#1");
  await page.locator("#graph").scrollIntoViewIfNeeded();
  const session = await page.context().newCDPSession(page);
  const drag = async (/** @type {number} */ dx, /** @type {number} */ dy) => {
    const { x, y } = await centreOf(page.locator("#graph"));
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    for (const part of [0.1, 0.4, 0.7, 1]) {
      const touchPoints = [{ x: x + dx * part, y: y + dy * part }];
      await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await drag(175, 2);
  await expect(page).toHaveURL(/#6$/);
  const dot = await centreOf(page.locator('#graph .dot[data-ply="4"]'));
  await page.touchscreen.tap(dot.x + 18, dot.y + 5);
  await expect(page).toHaveURL(/#4$/);
  await drag(3, -60);
  await expect(page).toHaveURL(/#4$/);
});

test("the board, the graph, the reason and the better line are on the screen together", async ({ page, isMobile }) => {
  // This move has the longest of verdicts.
  await open(page, "problem", "#41");
  // biome-ignore format: a row of sizes for each kind of screen
  const sizes = isMobile
    ? [[390, 664], [375, 553], [768, 1024]]
    : [[1280, 720], [1366, 560], [900, 700]];
  for (const [width, height] of sizes) {
    await page.setViewportSize({ width, height });
    for (const part of ["#table", "#status", "nav", "#graph", ".reason >> nth=0", '[data-line="mate"] button']) {
      await expect(page.locator(part), `${part} at ${width}×${height}`).toBeInViewport({ ratio: 0.99 });
    }
    expect(await page.locator("#verdict").evaluate((node) => node.scrollHeight - node.clientHeight)).toBeLessThan(3);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
});

test("the quiz hides the answer, judges tries, and keeps the score", async ({ page }) => {
  const message = page.locator("#quiz-message");
  await open(page, "game");
  await press(page, '[data-quiz="white"]');
  await expect(page.locator("#status")).toHaveText("Find a better move than 4. △８四歩");
  await expect(page.locator("#lines")).toBeHidden();
  await enter(page, "8c8d");
  await expect(message).toContainText("the move that was played");
  await enter(page, "1c1d");
  await expect(message).toContainText("Try again");
  await enter(page, "2b5e");
  await expect(message).toHaveText("Right! You found 0 of 1 at the first try.");

  await press(page, '[data-quiz="black"]');
  await tapTwice(page, page.locator("#quiz-show"));
  await expect(page).toHaveURL(/#3&line=better&step=1$/);
  await page.locator("#quiz-next").click();
  await expect(page.locator("#status")).toContainText("5. ▲２六歩");

  await open(page, "problem");
  await press(page, '[data-quiz="black"]');
  await enter(page, "5c5b");
  await page.locator("#promote").click();
  await expect(message).toContainText("Try again");
  await page.locator("#quiz-end").click();
  await press(page, '[data-quiz="black"]');
  for (const place of ["G*", "5b"]) await placeOn(page, place).press("Enter");
  await expect(message).toHaveText("Right! You found 1 of 1 at the first try.");
});

test("the quiz accepts any mate that is as quick, and calls a slower one near", async ({ page }) => {
  const message = page.locator("#quiz-message");
  await open(page, "mates");
  for (const move of ["G*6b", "7a7c"]) {
    await press(page, '[data-quiz="black"]');
    await enter(page, move);
    await expect(message).toHaveText("Right! You found 1 of 1 at the first try.");
  }
  await press(page, '[data-quiz="black"]');
  await enter(page, "G*5d");
  await expect(message).toContainText("that wins too, but there is a quicker way");
  await enter(page, "8b7c");
  await page.locator("#promote").click();
  await expect(message).toHaveText("Right! You found 0 of 1 at the first try.");
});

test("the quiz calls a slightly worse move 次善手, and stays open", async ({ page }) => {
  await open(page, "game");
  const [{ near }] = JSON.parse((await page.locator("#puzzles").textContent()) ?? "");
  await press(page, "#language");
  await press(page, '[data-quiz="black"]');
  await enter(page, near[0]);
  await expect(page.locator("#quiz-message")).toHaveText("次善手です。もう少し良い手があります。");
  await expect(page.locator("#quiz-show")).toBeVisible();
  await expectSound(page);
});

test("the page says that it leaves the record's variations out", async ({ page }) => {
  await open(page, "game");
  await expect(page.locator("#facts")).toContainText("Only the main line is reviewed (variations left out: 1)");
  await press(page, "#language");
  await expect(page.locator("#facts")).toContainText("本譜のみ解析（変化1件は対象外）");
});

test("the index follows the player of the most games, and links to each", async ({ page }) => {
  await page.goto("index.html");
  await expect(page.locator("#player")).toHaveValue("甲");
  await expect(page.locator("#record")).toContainText("Games: 2 · won 0 · lost 2");
  await expect(page.locator("#loss circle")).toHaveCount(2);
  await page.locator("#player").selectOption("乙");
  await expect(page.locator("#record")).toContainText("Games: 1 · won 1");
  await expectSound(page);
  await page.getByRole("link", { name: MARKUP }).click();
  await expect(page.locator("#facts")).toContainText("二枚落ち");
});

test("the page is accessible, light and dark, and in a quiz", async ({ page }) => {
  await open(page, "game", "#4");
  await expectSound(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await expectSound(page);
  await press(page, '[data-quiz="white"]');
  await placeOn(page, "2b").click();
  await expectSound(page);
});
