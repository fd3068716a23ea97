import { readFileSync } from "node:fs";
import { LONG_GAME } from "./host.js";
import {
  command,
  dataIn,
  enter,
  expect,
  expectSound,
  KIF,
  MARKUP,
  openTab,
  press,
  QUICK,
  saved,
  savedKif,
  stored,
  submit,
  test,
} from "./support.js";

test("a pasted game is reviewed, kept, and linked to @phone", async ({ page, browser }) => {
  await page.goto("");
  await submit(page, KIF);
  await press(page, '#faults [data-ply="3"]');
  await expect(page.locator("#status")).toContainText("3. ▲５五角blunder");
  await expect(page.locator("#title")).toHaveText(`▲${MARKUP} – △乙`);
  await expectSound(page);
  const link = page.url();
  expect(link).toMatch(/#3&review&moves=7g7f\.3c3d\..*&nodes=50000&verdict=3\.blunder/);

  await stored(page);
  await page.reload();
  await page.locator("#back").click();
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator("#comment")).toHaveText(MARKUP);
  await openTab(page, "review");
  await expect(page.locator("#record")).toBeEmpty();
  await expect(page.locator("#listings a")).toContainText(`▲${MARKUP} – △乙, 6 moves`);
  await expectSound(page);
  await page.getByRole("button", { name: "Rename" }).click();
  await expect(page.locator("#listings a")).toContainText(`${MARKUP}Review`);
  await page.getByRole("button", { name: "Remove" }).click();
  await expect(page.locator("#listings a")).toHaveCount(0);

  // The board and the sender's verdict are there before any worker is.
  const stranger = await browser.newPage();
  let release = () => {};
  const held = new Promise((resolve) => {
    release = () => resolve(undefined);
  });
  await stranger.route("**/worker-*.js", (route) => held.then(() => route.continue()));
  await stranger.goto(link);
  await expect(stranger.locator("#sent")).toContainText(/The sender's reviewblunder.*better: ▲/);
  await expect(stranger.locator("#board .arrow.played")).toHaveAttribute("data-move", "8h5e");
  release();
  await expect(stranger.locator("#status")).toContainText("3. ▲５五角blunder");
  await expect(stranger.locator("#facts")).toContainText("△White wins (resignation)");
  await expect(stranger).toHaveURL(/nodes=50000/);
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
  await page.locator("#save-page").waitFor();
  const [html, kif] = [await saved(page, "#save-page"), await saved(page, "#save-kif")];
  const known = (await page.evaluate(() => Object.keys(sessionStorage))).map(Number);
  expect(known.filter((count) => count > 0 && count < 121).length).toBeGreaterThan(2);

  const [htmlPath, kifPath] = [info.outputPath("game.html"), info.outputPath("game.kif")];
  command(["review", LONG_GAME, `--nodes=${nodes}`, "--lang=en", `--html=${htmlPath}`, `--kif=${kifPath}`]);
  for (const id of ["game", "puzzles", "words"])
    expect(dataIn(html.bytes, id)).toEqual(dataIn(readFileSync(htmlPath), id));
  const unsealed = readFileSync(kifPath, "latin1").replace(/^# yomisuji-seal .*\r\n/m, "");
  expect(kif.bytes.toString("latin1")).toBe(unsealed);
  expect(`${html.name} ${kif.name}`).toMatch(/^([\d-]+Level 11-Level 10\.review)\.html \1\.kif$/);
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
  await expect(page.locator("#listings a")).toContainText("120 moves");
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
  await press(page, '#moves [data-ply="2"]');
  await expect(page.locator('[data-line="branch"]')).toHaveText("Variation▲２六歩");
  await openTab(page, "review");
  await submit(
    page,
    "position sfen l1+R6/PS6l/nsgk1p2b/Npp3pP1/3P1P2p/L1P1p1P1P/1PSGB1N2/1KG2S3/1N1+r5 b GLP3p 91 moves L*5e 6i7h",
  );
  await press(page, '[data-quiz="black"]');
  await enter(page, "G*5d");
  await expect(page.locator("#quiz-message")).toContainText("there is a quicker way");
  await enter(page, "7a7c");
  await expect(page.locator("#quiz-message")).toContainText("Right!");
});

test("a plain copy and a repeated review replace nothing @phone", async ({ page }) => {
  await page.goto("");
  for (const record of [KIF, KIF.replace(/^\*.*\n/m, "")]) {
    await submit(page, record);
    await press(page, "#another");
  }
  await page.route("**/worker-*.js", (route) => (page.url().includes("again") ? undefined : route.continue()));
  await submit(page, KIF);
  await page.locator("#stage").waitFor();
  await page.goBack();
  await expect(page.locator("#listings a")).toHaveCount(2);
  await page.locator("#listings a").last().click();
  await page.locator("#next-fault").waitFor();
  await page.locator("#forward").click();
  await expect(page.locator("#comment")).toHaveText(MARKUP);
});

test("a move is tried in a review, judged, kept and saved; the place survives a change of screen @phone", async ({
  page,
}) => {
  await page.goto("");
  await submit(page, KIF);
  await press(page, '#faults [data-ply="4"]');
  await enter(page, "1c1d");
  await expect(page.locator("#trial")).toContainText(/△１四歩blunder.*What follows.*▲２二角成/);
  await expect(page.locator("#trial .reason")).toContainText(/\w/);
  await press(page, "#flip");
  await stored(page);
  await page.reload();
  await expect(page.locator("#status")).toHaveText("Variation△１四歩");
  expect(await savedKif(page)).toMatch(/\[Yomisuji\].*変化：4手\s+4 １四歩/s);
  await page.locator("#leave").click();
  await openTab(page, "play");
  await openTab(page, "review");
  await expect(page.locator("#status")).toContainText("4. △８四歩");
  await press(page, "#explore-here");
  await expect(page.locator("#status")).toContainText("3. ▲５五角");
  await expect(page.locator("#near-hand .name")).toHaveText("△乙");
  await expect(page.locator("#choices button")).toHaveText(["△８四歩", "△１四歩"]);
});

test("a wrong answer is refuted, and one plays on from before one's own mistake @phone", async ({ page }) => {
  await page.goto("");
  await submit(page, KIF);
  await press(page, '[data-quiz="white"]');
  await enter(page, "1c1d");
  await expect(page.locator("#trial h3").first()).toHaveText(/^△１四歩blunder[+-]\d+ · .*% · \w/);
  await expect(page.locator("#trial")).not.toContainText("５五角");
  await page.locator("#trial .line button").first().click();
  await expect(page.locator("#leave")).toHaveText("Back to the question");
  await page.locator("#leave").click();
  await enter(page, "2b5e");
  await expect(page.locator("#quiz-message")).toContainText("Right!");
  await page.locator("#quiz-end").click();
  await page.locator("#forward").click();
  await press(page, "#play-here");
  await expect(page.locator("#own-side")).toHaveValue("white");
  await page.locator("#begin").click();
  await expect(page.locator("#status")).toHaveText("3. ▲５五角Your move");
  await expect(page.locator("#take-back")).toBeDisabled();
});

test("the drill asks one's own mistakes, and remembers the answers @phone", async ({ page }) => {
  await page.goto("");
  await submit(page, KIF);
  await press(page, "#flip");
  await press(page, "#another");
  await page.locator("#drill").click();
  await expect(page.locator(".drill-message")).toContainText("△White");
  await expectSound(page);
  await enter(page, "2b5e");
  await expect(page.locator(".drill-message")).toHaveText("Right!");
  await stored(page);
  await page.reload();
  await expect(page.locator("#reading.idle [role=status]")).toBeVisible();
});

test("a move after the last is judged, and the game's link still finds its review", async ({ page }) => {
  const link = "#2&review&moves=7g7f.3c3d&nodes=2000";
  await page.goto(link);
  await page.locator("#next-fault").waitFor();
  await enter(page, "2g2f");
  await expect(page.locator("#trial")).toContainText("What follows");
  await page.goto(link);
  await expect(page.locator('[data-line="branch"]')).toContainText("▲２六歩");
  await openTab(page, "review");
  await expect(page.locator("#listings a")).toHaveCount(1);
});
