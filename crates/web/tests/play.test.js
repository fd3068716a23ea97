/** @import { Page } from "@playwright/test" */
import { importKIF } from "tsshogi";
import {
  enter,
  expect,
  expectSound,
  linkTo,
  openTab,
  placeOn,
  press,
  saved,
  savedKif,
  stored,
  tapTwice,
  test,
} from "./support.js";

/** @type {(page: Page, link: string, side: string, level?: string) => Promise<void>} */
async function begin(page, link, side, level = "10") {
  await page.goto(`#play&${link}`);
  await page.locator("#own-side").selectOption(side);
  await page.locator("#level").selectOption(level);
  await page.locator("#begin").click();
}

test("a handicap game is played, reloaded, taken back, resigned and reviewed @phone", async ({ page }) => {
  await page.goto("#play");
  await page.locator("#language").click();
  await page.locator("#own-side").selectOption("white");
  await page.locator("#handicap").selectOption({ label: "二枚落ち" });
  await expect(page.locator("#own-side option:checked")).toHaveText("▲下手（落としてもらう）");
  await expectSound(page);
  await page.locator("#begin").click();
  await enter(page, "7g7f");
  await stored(page);
  await page.reload();
  await expect(page.locator("#status")).toHaveText(/^3\. △.*あなたの手番です/);
  await expect(page.locator("#board .piece")).toHaveCount(38);
  await page.locator("#take-back").click();
  await expect(page.locator("#status")).toHaveText(/^1\. △/);
  await expect(page.locator("#take-back")).toBeDisabled();
  await enter(page, "2g2f");
  await page.locator("#resign").click();
  await expect(page.locator("#status")).toContainText("△上手の勝ち（投了）");
  await expectSound(page);
  await expect(page.locator("#outcome")).toBeInViewport({ ratio: 1 });
  await expect(page.locator("#outcome")).toHaveText("あなたの負け");
  expect((await saved(page, "#save-kif")).name).toMatch(/^20\d{6}-\d{6}-あなた-Yomisuji レベル3\.kif$/);
  expect(await savedKif(page)).toMatch(/^(?=.*開始日時：20\d\d\/)(?=.*下手：あなた).*手合割：二枚落ち.*２六歩\(27\)/s);
  await page.locator("#review-this").click();
  await expect(page.locator("#facts")).toContainText("△上手の勝ち（投了） · 二枚落ち");
});

test("full strength answers, and its answer to a move that was taken back is dropped", async ({ page }) => {
  await begin(page, "moves=7g7f.3c3d", "black", "20");
  await enter(page, "2g2f");
  await page.locator("#take-back").click();
  await enter(page, "8h5e");
  await expect(page.locator("#record-line")).toHaveText("▲７六歩△３四歩▲５五角△同角");
});

test("a worker that fails to load is tried again, and resigning meanwhile saves the right winner @phone", async ({
  page,
}) => {
  await page.route("**/worker-*.js", (route) => route.abort());
  await begin(page, "new", "black");
  await enter(page, "7g7f");
  await page.locator("#resign").click();
  const record = importKIF(await savedKif(page));
  if (record instanceof Error) throw record;
  record.goto(record.length);
  // It is the engine's turn, and by this ending the side to move wins.
  expect([record.position.color, record.current.move]).toEqual(["white", { type: "foulWin" }]);
  await page.locator("#take-back").click();
  await expect(page.locator("#notice")).toContainText("being asked again");
  await page.unrouteAll();
  await expect(page.locator("#status")).toHaveText(/^2\. △.*Your move/);
  await expect(page.locator("#notice")).toBeHidden();
});

test("a tab catches up with another, and a finished game stays in the list @phone", async ({ page, context }) => {
  await begin(page, "new", "black", "0");
  await stored(page);
  const [other, deaf] = [await context.newPage(), await context.newPage()];
  // This tab hears nothing of the others, as if it were frozen.
  await deaf.addInitScript(() => Object.assign(BroadcastChannel.prototype, { addEventListener() {} }));
  for (const tab of [deaf, other]) await tab.goto(page.url());
  await placeOn(deaf, "1g").waitFor();
  await enter(other, "7g7f", "2g2f");
  await expect(page.locator("#status")).toHaveText(/^4\. △.*Your move/);
  await enter(deaf, "1g1f");
  await expect(deaf.locator("#record-line")).toHaveText(/^▲７六歩△.*▲２六歩△[^▲]*$/);
  await Promise.all([other.close(), deaf.close()]);

  await page.locator("#resign").click();
  await page.locator("#rematch").click();
  await page.locator("#begin").click();
  await placeOn(page, "7g").waitFor();
  await openTab(page, "review");
  await expect(page.locator("#listings a")).toHaveText([/0 moves.*in progress/, /4 moves.*White wins/]);
});

test("a second tap decides no promotion, and takes back no second move @phone", async ({ page }) => {
  await begin(page, linkTo("k8/9/9/4S4/9/9/9/9/8K b - 1"), "black", "0");
  await enter(page, "1i1h");
  for (const square of ["6c", "5c", "4c"]) {
    await placeOn(page, "5d").click();
    await tapTwice(page, placeOn(page, square));
    await expect(page.locator("#promotion")).toBeVisible();
    await placeOn(page, "1h").click();
  }
  await enter(page, "5d4c");
  await page.locator("#promote").click();
  await expect(page.locator("#status")).toHaveText(/^4\. △/);
  await tapTwice(page, page.locator("#take-back"));
  await expect(page.locator("#status")).toHaveText(/^2\. △/);
});

test("the opponent keeps to its strategy, a hint is an arrow, and the byoyomi runs out @phone", async ({ page }) => {
  await page.clock.install();
  await page.goto("#play");
  await page.locator("#own-side").selectOption("white");
  await page.locator("#strategy").selectOption("central");
  await page.locator("#clock").selectOption("300+10");
  await page.locator("#begin").click();
  await enter(page, "3c3d");
  await expect(page.locator("#record-line")).toHaveText("▲５六歩△３四歩▲５八飛");
  await page.locator("#hint").click();
  await expect(page.locator("#board .arrow.better")).toBeVisible();
  await page.clock.fastForward(200_000);
  await expect(page.locator("#near-hand .clock")).toHaveText(/^1:[0-4]\d$/);
  await expectSound(page);
  await stored(page);
  await page.reload();
  await expect(page.locator("#near-hand .clock")).toHaveText(/^1:[0-4]\d$/);
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  const [minutes, seconds] = (await page.locator("#near-hand .clock").innerText()).split(":").map(Number);
  await page.clock.fastForward((minutes * 60 + seconds + 3) * 1000);
  await expect(page.locator("#near-hand .clock")).toHaveText("7 s");
  await page.clock.fastForward(7000);
  await expect(page.locator("#status")).toContainText(/▲Black wins \(.*time/);
  await press(page, "#explore-here");
  await expect(page.locator("#near-hand .name")).toHaveText("△You");
});

test("the rules end a game, whoever is to move", async ({ page }) => {
  const mate = linkTo("4k4/9/4P4/9/9/9/9/9/4K4 b G 1");
  const entered = linkTo("+R+R+B+BK4/GGGGSS3/9/9/9/9/9/9/4k4 b 2S 1");
  const shuffle = `moves=${"5i5h.5a5b.5h5i.5b5a.".repeat(3).slice(0, -6)}`;
  const checks = linkTo("4k4/9/9/9/9/9/9/9/K2R5 b - 1", "6i5i.5a6a.5i6i.6a5a.".repeat(3).slice(0, -6));
  /** Two kings, each walking a ring of its own. They are as before only every 312 moves. */
  const rings = ["9i 8i 7i 6i 5i 4i 3h 4h 5h 6h 7h 8h 9h".split(" "), "1a 2a 3a 4a 5a 6a 6b 5b 4b 3b 2b 1b".split(" ")];
  const walk = Array.from({ length: 512 }, (_, ply) => {
    const [ring, step] = [rings[ply % 2], ply >> 1];
    return ring[step % ring.length] + ring[(step + 1) % ring.length];
  });
  /** @type {[string, string, (() => Promise<void>) | null, string][]} */
  const endings = [
    [mate, "black", () => enter(page, "G*5b"), "▲Black wins (checkmate)"],
    [mate, "white", null, "▲Black wins (checkmate)"],
    [entered, "black", () => page.locator("#declare").click(), "▲Black wins (declaration)"],
    [entered, "white", null, "▲Black wins (declaration)"],
    [shuffle, "white", () => enter(page, "5b5a"), "Drawn (repetition)"],
    [checks, "white", () => enter(page, "6a5a"), "△White wins (perpetual check)"],
    [
      linkTo("8k/9/9/9/9/9/9/9/K8 b - 1", walk.slice(0, -1).join(".")),
      "white",
      () => enter(page, walk[511]),
      "Drawn (move limit)",
    ],
  ];
  for (const [link, side, act, result] of endings) {
    await begin(page, link, side);
    await act?.();
    await expect(page.locator("#status")).toContainText(result);
    await expect(page.locator("#table [data-key]")).toHaveCount(0);
  }
});
