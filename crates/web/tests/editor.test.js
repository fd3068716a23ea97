import { drag, enter, expect, expectSound, openTab, placeOn, press, stored, test } from "./support.js";

/** @type {(page: import("@playwright/test").Page, ...places: string[]) => Promise<void>} */
async function tap(page, ...places) {
  for (const place of places) await placeOn(page, place).click();
}

test("a problem from a book is set up by tap and drag, and solved @phone", async ({ page }) => {
  await page.goto("#solve");
  await page.locator("#edit").click();
  await page.locator("#lone-king").click();
  await drag(page, "box-P", "5c");
  await tap(page, "box-G", "black", "box-R", "9i", "9i", "9i");
  await expect(page.locator('#board .piece[data-square="9i"]')).toHaveText("龍");
  await drag(page, "9i", "box");
  await page.locator("#left-over").click();
  await expectSound(page);
  await stored(page);
  await page.reload();
  await page.locator("#to-solve").click();
  await expect(page).toHaveURL(/sfen=4k4%2F9%2F4P4(%2F9){6}\+b\+G2r2b3g4s4n4l17p\+1/);
  await enter(page, "G*5b");
  await expect(page.locator("#status")).toContainText("Solved!");
});

test("an illegal position says what is wrong, and a legal one leads to analysis and to a game @phone", async ({
  page,
}) => {
  await page.goto("#edit");
  await tap(page, "7g", "6e");
  await expect(page.locator("#status")).toHaveText("Black has two pawns on file 6");
  await expect(page.locator("#to-explore")).toBeDisabled();
  await page.locator("#undo").click();
  await tap(page, "8b", "white");
  await page.locator("#turn").click();
  await page.locator("#to-explore").click();
  await expect(page.locator("#sfen")).toHaveValue("lnsgkgsnl/7b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w r 1");
  await press(page, "#edit-position");
  await expect(page.locator("#undo")).toBeDisabled();
  await page.locator("#to-play").click();
  await page.locator("#begin").click();
  await enter(page, "R*5e");
  await expect(page.locator("#status")).toHaveText(/^2\. ▲.*Your move/);
});

test("a position that was being set up comes back after another is opened in the editor", async ({ page }) => {
  await page.goto("#edit");
  await page.locator("#lone-king").click();
  await openTab(page, "explore");
  await press(page, "#edit-position");
  await page.locator("#undo").click();
  await expect(page.locator("#board .piece")).toHaveCount(1);
});
