import { readFileSync } from "node:fs";
import { LONG_GAME } from "./host.js";
import { command, enter, expect, expectSound, KIF, MARKUP, QUICK, saved, stored, submit, test } from "./support.js";

/** The JSON in a page. @type {(page: Buffer, id: string) => unknown} */
const dataIn = (page, id) =>
  JSON.parse(String(page).split(`<script id="${id}" type="application/json">`)[1].split("</script>")[0]);

test("a pasted game is reviewed, kept, and linked to @phone", async ({ page, browser }) => {
  await page.goto("");
  await submit(page, KIF);
  await page.locator('#faults [data-ply="3"]').click();
  await expect(page.locator("#status")).toContainText("3. ▲５五角blunder");
  await expect(page.locator("#title")).toHaveText(`▲${MARKUP} – △乙`);
  await expectSound(page);
  const link = page.url();
  expect(link).toMatch(/#3&review&moves=7g7f\.3c3d\./);

  await stored(page);
  await page.reload();
  await page.locator("#back").click();
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator("#comment")).toHaveText(MARKUP);
  await page.getByRole("link", { name: "Review" }).click();
  await expect(page.locator("#listings a")).toContainText(`▲${MARKUP} – △乙, 6 moves`);
  await expectSound(page);
  await page.getByRole("button", { name: "Remove" }).click();
  await expect(page.locator("#earlier")).toBeHidden();

  const stranger = await browser.newPage();
  await stranger.goto(link);
  await expect(stranger.locator("#status")).toContainText("3. ▲５五角blunder");
  await expect(stranger.locator("#facts")).toHaveText("△White wins (resignation)");
  await stranger.close();
});

test("the graph fills in, and the saved page and KIF are the command's", async ({ page }, info) => {
  // Fewer nodes than the site offers, so that a binary with no optimisation is quick too.
  const nodes = "5000";
  await page.goto("");
  await page
    .locator("#effort option[selected]")
    .evaluate((option, nodes) => option.setAttribute("value", nodes), nodes);
  await page.evaluate(() => {
    const note = () =>
      sessionStorage.setItem(document.querySelector("#graph")?.getAttribute("data-known") ?? "none", "");
    new MutationObserver(note).observe(document.body, { subtree: true, attributeFilter: ["data-known"] });
  });
  await page.locator("#file").setInputFiles(LONG_GAME);
  const [html, kif] = [await saved(page, "#save-page"), await saved(page, "#save-kif")];
  const known = (await page.evaluate(() => Object.keys(sessionStorage))).map(Number);
  expect(known.filter((count) => count > 0 && count < 121).length).toBeGreaterThan(2);

  const [htmlPath, kifPath] = [info.outputPath("game.html"), info.outputPath("game.kif")];
  command(["review", LONG_GAME, `--nodes=${nodes}`, "--lang=en", `--html=${htmlPath}`, `--kif=${kifPath}`]);
  for (const id of ["game", "puzzles", "words"])
    expect(dataIn(html.bytes, id)).toEqual(dataIn(readFileSync(htmlPath), id));
  const unsealed = readFileSync(kifPath, "latin1").replace(/^# yomisuji-seal .*\r\n/m, "");
  expect(kif.bytes.toString("latin1")).toBe(unsealed);
  expect([html.name, kif.name]).toEqual(["Level 11-Level 10.review.html", "Level 11-Level 10.review.kif"]);
});

test("cancelling ends the workers and keeps the record; a reload starts again @phone", async ({ page }) => {
  const record = readFileSync(LONG_GAME, "utf8");
  await page.goto("");
  await page.locator("#record").fill(record);
  await page.locator("#open").click();
  await expect(page.locator("#stage")).toContainText("searching");
  await stored(page);
  await page.reload();
  await expect(page.locator("#stage")).toContainText("searching");
  await page.locator("#cancel").click();
  await expect(page.locator("#record")).toHaveValue(record);
  await expect.poll(() => page.workers().length).toBe(0);
});

test("a dropped file in Shift_JIS is read, and of several games one is chosen", async ({ page }) => {
  await page.goto("");
  await page.locator("#effort").selectOption(QUICK);
  const bytes = [
    ...Buffer.from("N+\x8d\x62\x89\xea\x82\xb3\x82\xf1\nPI\n+\n+7776FU\n/\nPI\n+\n+7775FU\n-3334FU\n", "latin1"),
  ];
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], "two.csa"));
    return transfer;
  }, bytes);
  await page.dispatchEvent("#record", "drop", { dataTransfer });
  await page.locator("#games button").last().click();
  await expect(page.locator("#fault")).toContainText("two.csa: line 8");
  await page.locator("#games button").first().click();
  await expect(page.locator("#near-hand")).toHaveText("▲甲賀さん");
});

for (const language of ["en", "ja"]) {
  test(`a bad or huge paste gets the command's message in ${language}, and loses nothing`, async ({ page }) => {
    const told = (/** @type {string} */ text) =>
      String(command(["review", `--lang=${language}`], text).stderr)
        .trim()
        .split(": ")
        .slice(2)
        .join(": ");
    await page.goto("");
    if (language === "ja") await page.locator("#language").click();
    const name = language === "ja" ? "貼り付けた棋譜" : "Pasted text";
    const texts = ["", "startpos", `▲７六歩 △３四歩 ▲５五王 △８四歩 ${MARKUP}`];
    for (const text of texts) {
      await submit(page, text);
      await expect(page.locator("#fault")).toHaveText(`${name}: ${told(text)}`);
    }
    await page.locator("#record").evaluate((field) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", `*${"x".repeat(17 << 20)}`);
      field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
    });
    await expect(page.locator("#fault")).toHaveText(`${name}: ${told(`*${"x".repeat(17 << 20)}`)}`);
    await stored(page);
    await page.reload();
    await expect(page.locator("#record")).toHaveValue(texts[2]);
    await expect(page.locator("html")).toHaveAttribute("lang", language);
  });
}

test("a review tells of variations, and its quiz knows equal and slower mates @phone", async ({ page }) => {
  await page.goto("");
  await submit(page, `${KIF}\n変化：3手\n   3 ２六歩(27)\n`);
  await expect(page.locator("#facts")).toContainText("Only the main line is reviewed (variations left out: 1)");
  await page.getByRole("link", { name: "Review" }).click();
  await submit(
    page,
    "position sfen l1+R6/PS6l/nsgk1p2b/Npp3pP1/3P1P2p/L1P1p1P1P/1PSGB1N2/1KG2S3/1N1+r5 b GLP3p 91 moves L*5e 6i7h",
  );
  await page.locator('[data-quiz="black"]').click();
  await enter(page, "G*5d");
  await expect(page.locator("#quiz-message")).toContainText("there is a quicker way");
  await enter(page, "7a7c");
  await expect(page.locator("#quiz-message")).toContainText("Right!");
});

test("a review leads on to its quiz, to exploring a line, and to a game", async ({ page }) => {
  await page.goto("");
  await submit(page, KIF);
  await page.locator('[data-quiz="white"]').click();
  await enter(page, "2b5e");
  await expect(page.locator("#quiz-message")).toContainText("Right!");
  await page.locator("#explore-here").click();
  await expect(page).toHaveURL(/#4&explore&moves=7g7f\.3c3d\.8h5e\.2b5e&/);
  await page.goBack();
  await page.locator('#moves [data-ply="3"]').click();
  await page.locator("#play-here").click();
  await expect(page.locator("#own-side")).toHaveValue("white");
  await page.locator("#begin").click();
  await expect(page.locator("#status")).toHaveText("3. ▲５五角Your move");
  await expect(page.locator("#take-back")).toBeDisabled();
});
