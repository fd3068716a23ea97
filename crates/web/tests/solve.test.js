import { expect, expectSound, linkTo, submit, test } from "./support.js";

test("a pasted problem is solved, and its lines can be played through @phone", async ({ page }) => {
  await page.goto("#solve");
  await submit(page, "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1");
  await expect(page.locator("#answer")).toHaveText("Mate in 3");
  await expect(page.locator("#solution")).toHaveText(/^▲５二角成△同銀/);
  await page.locator("#branches button").last().click();
  await expect(page.locator("#status")).toHaveText(/^3\. ▲.*checkmate$/);
  await expectSound(page);
  await page.locator("#first").click();
  await expect(page.locator("#status")).toContainText("Start");
});

test("a problem with no mate shows the escape, and one with no king is refused", async ({ page }) => {
  await page.goto(`#solve&${linkTo("4k4/9/9/9/9/9/9/9/9 b P2r2b4g4s4n4l17p 1")}`);
  await expect(page.locator("#answer")).toHaveText("No mate");
  await expect(page.locator("#branches")).toContainText("▲５二歩△");
  await page.locator("#another").click();
  await submit(page, "9/9/9/9/9/9/9/9/4K4 b G 1");
  await expect(page.locator("#fault")).toContainText("White has no king to mate");
});

test("a long search shows its progress, and can be stopped", async ({ page }) => {
  // ミクロコスモス, by 橋本孝治: a mate in 1,525.
  const sfen = "g1+P1k1+P+P+L/1p3P3/+R+p2pp1pl/1NNsg+p2+R/+b+nL+P1+p3/1P3ssP1/2P1+Ps2N/4+P1P1L/+B5G1g b - 1";
  await page.goto(`#solve&${linkTo(sfen)}`);
  await expect(page.locator("#aside")).toHaveText(/^[1-9][\d,]+ nodes/);
  await page.locator("#cancel").click();
  await expect(page.locator("#answer")).toHaveText("Stopped");
  await expect.poll(() => page.workers().length).toBe(0);
});
