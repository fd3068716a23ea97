import {
  drag,
  enter,
  expect,
  expectSound,
  KIF,
  linkTo,
  MARKUP,
  openTab,
  placeOn,
  press,
  savedKif,
  stored,
  submit,
  test,
} from "./support.js";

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
  await expect(page.locator("#moves [lang]")).toHaveText(["▲７六歩", "△３四歩", "▲２二角不成", "△同銀", "▲４五角"]);
  await expect(page).toHaveURL(/#5&explore&moves=7g7f\.3c3d\.8h2b\.3a2b\.B\*4e&id=/);
  await expect(page.locator("#leave")).toBeHidden();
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
  const rooms = () =>
    page.locator("#analysis .line").evaluateAll((lines) => lines.map((line) => line.getBoundingClientRect().y));
  await best.waitFor();
  const before = await rooms();
  await expect.poll(depth).toBeGreaterThan(await depth());
  expect(await rooms()).toEqual(before);
  await expect(best.getByRole("button").first()).toHaveAttribute("data-number", "4");
  await page.locator("#think").click();
  await expect(page.locator("#analysis .line")).toHaveCount(3);
  await expect(page.locator("#board .arrow")).toHaveAttribute("data-move", /^2b5e/);
  await expectSound(page);
  await best.getByRole("button").first().click();
  await expect(page.locator("#status")).toContainText("4. △同角");
});

test("a tried move starts a branch, and the record's branches and comments are edited and saved @phone", async ({
  page,
}) => {
  const status = page.locator("#status");
  await page.goto("#explore&open");
  await submit(page, `${KIF}\n変化：3手\n   3 ２六歩(27)\n*もう一つの手\n`);
  await page.locator("#think").click();
  await enter(page, "1g1f");
  await page.locator("#leave").click();
  await expect(status).toContainText("6. △５五角");
  await page.locator("#first").click();
  await enter(page, "9g9f", "9c9d");
  await press(page, "#edit-comment");
  await page.locator("#comment-text").fill(`端 ${MARKUP}`);
  await page.getByRole("button", { name: "Done" }).click();
  await press(page, "#flip");
  await stored(page);
  await page.reload();
  await page.locator("#think").click();
  await expect(page.locator("#comment")).toHaveText(`端 ${MARKUP}`);
  await expect(page.locator("#near-hand .name")).toHaveText("△乙");
  await page.locator("#leave").click();
  await expect(page.locator("#choices button")).toHaveText(["▲７六歩", "▲９六歩"]);
  await press(page, '#moves [data-key="ply2"]');
  await page.locator("#choices").getByRole("button", { name: "▲２六歩" }).click();
  await expect(page.locator("#comment")).toHaveText("もう一つの手");
  await expectSound(page);
  expect(await savedKif(page)).toMatch(
    /７六歩\(77\) +\( 0:01.*7 投了.*変化：7手.*１六歩.*変化：3手.*もう一つの手.*変化：1手.*９四歩.*\*端/s,
  );

  await press(page, "#promote-branch");
  await expect(page.locator("#leave")).toBeHidden();
  await page.locator("#first").click();
  await enter(page, "9g9f");
  await press(page, "#remove-branch");
  const kif = await savedKif(page);
  expect(kif).toMatch(/3 ２六歩.*変化：3手.*５五角/s);
  expect(kif).not.toContain("９六歩");
});

test("a link to a position leaves one's own analysis in the list, and two tabs both add to one tree @phone", async ({
  page,
  context,
}) => {
  await page.goto("#explore");
  await page.locator("#think").click();
  await enter(page, "5g5f");
  await stored(page);
  // This tab hears nothing of the other, as if it were frozen.
  const deaf = await context.newPage();
  await deaf.addInitScript(() => Object.assign(BroadcastChannel.prototype, { addEventListener() {} }));
  await deaf.goto(page.url());
  await deaf.locator("#think").click();
  await enter(page, "3c3d");
  await stored(page);
  await enter(deaf, "8c8d");
  await page.locator("#back").click();
  await expect(page.locator("#choices button")).toHaveText(["△３四歩", "△８四歩"]);
  await deaf.close();

  await page.goto("#explore&moves=2g2f");
  await expect(page.locator("#status")).toContainText("1. ▲２六歩");
  await openTab(page, "review");
  await expect(page.locator("#listings a")).toHaveText([/1 moves/, /2 moves/]);
  await page.locator("#listings a").last().click();
  await expect(page.locator("#status")).toContainText("1. ▲５六歩");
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
