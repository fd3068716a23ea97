/** @import { Page } from "@playwright/test" */
import { enter, expect, expectSound, linkTo, saved, stored, test } from "./support.js";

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
  await page.locator("#handicap").selectOption({ label: "二枚落ち" });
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
  const kif = new TextDecoder("shift_jis").decode((await saved(page, "#save-kif")).bytes);
  expect(kif).toMatch(/下手：あなた.*手合割：二枚落ち.*２六歩\(27\)/s);
  await page.locator("#review-this").click();
  await expect(page.locator("#facts")).toHaveText("△上手の勝ち（投了） · 二枚落ち");
});

test("full strength answers, and its answer to a move that was taken back is dropped", async ({ page }) => {
  await begin(page, "moves=7g7f.3c3d", "black", "20");
  await enter(page, "2g2f");
  await page.locator("#take-back").click();
  await enter(page, "8h5e");
  await expect(page.locator("#record-line")).toHaveText("▲７六歩△３四歩▲５五角△同角");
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
