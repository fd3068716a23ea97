import { readFileSync } from "node:fs";
import * as engine from "../../../target/bindings/yomisuji.js";
import { command, enter, expect, expectSound, linkTo, press, stored, submit, test } from "./support.js";

/** The end of a game. White is in check, has no mate, and is mated in twelve. */
const RESIGNED = "l7l/1S5g1/p+Sppp+BP1p/1k3N3/9/1pP6/P1KP1P2P/S3g4/LN+bs3NL w GN4P2rg2p 86";

test("the module's report is the command's", () => {
  engine.initSync({ module: readFileSync(new URL("../../../target/bindings/yomisuji_bg.wasm", import.meta.url)) });
  /** @type {[string, number | undefined][]} */
  const problems = [
    ["3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1 moves 1f5b+ 4a5b S*4b", 3],
    ["8k/9/8P/9/9/9/7p1/7p1/9 b G 1", 1],
    ["8k/9/6N1+P/9/4R4/9/9/9/9 b r2b4g4s3n4l17p 1 moves 5e5a+", 1],
    ["4k4/9/9/9/9/9/9/9/9 b 2r2b4g4s4n4l18p 1", undefined],
    ["4k4/9/9/9/9/9/9/9/9 b P2r2b4g4s4n4l17p 1", undefined],
    [RESIGNED, 12],
  ];
  for (const [index, [text, plies]] of problems.entries()) {
    const [{ game }] = JSON.parse(engine.read(Buffer.from(text))).games;
    const report = JSON.parse(engine.solve(JSON.stringify(game), 60, { hear() {} }));
    // The command looks for the variations only when it writes a KIF.
    const kif = test.info().outputPath(`${index}.kif`);
    const printed = JSON.parse(String(command(["mate", text, "--hash=64", "--json", "--kif", kif]).stdout));
    expect({ ...report, name: null, time_ms: 0 }).toEqual({ ...printed, time_ms: 0 });
    expect(report.composed?.plies).toBe(plies);
  }
});

test("a side to move that is mated is told so, and who attacks @phone", async ({ page }) => {
  await page.goto(`#solve&${linkTo(RESIGNED)}`);
  await expect(page.locator("#answer")).toHaveText("▲Black attacks, and the side to move is mated in 12");
  await expect(page.locator("#status")).toHaveText(/△８三玉Give check$/);
  await page.locator("#proceed").click();
  await expect(page.locator("#solution")).toHaveText(/^△８三玉▲６一馬/);
});

test("a problem is tried against the solver's defence before its answer is shown @phone", async ({ page }) => {
  const status = page.locator("#status");
  await page.goto("#solve");
  await submit(page, "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1");
  await expect(page.locator("#answer")).toHaveText("▲Black mates in 3");
  await expect(page.locator("#reading button")).toHaveCount(0);
  expect((await page.locator("#reading").boundingBox())?.width).toBeGreaterThan(300);
  await enter(page, "S*1a");
  await expect(status).toContainText("That is no check");
  await page.locator("#first").click();
  await enter(page, "S*5b");
  await expect(status).toHaveText(/^2\. △.*The king escapes/);
  await stored(page);
  await page.reload();
  await expect(status).toHaveText("StartGive check");
  await enter(page, "1f5b");
  await page.locator("#promote").click();
  await expect(status).toHaveText(/^2\. △同銀左Give check/);
  await enter(page, "S*4b");
  await expect(status).toContainText("Solved!");

  await page.locator("#proceed").click();
  await expect(page.locator("#solution")).toHaveText(/^▲５二角成△同銀/);
  await page.locator("#branches button").last().click();
  await expect(status).toHaveText(/^3\. ▲.*checkmate$/);
  await expectSound(page);
  await page.locator("#leave").click();
  await expect(status).toContainText("1. ▲５二角成");
  await stored(page);
  await page.reload();
  await expect(page.locator("#branches")).toContainText("△同銀右");
  await expect(status).toContainText("1. ▲５二角成");
});

test("futile interpositions are named, and a file's own solution is judged @phone", async ({ page }) => {
  await page.goto(`#solve&${linkTo("8k/9/6N1+P/9/4R4/9/9/9/9 b r2b4g4s3n4l17p 1", "5e5a+")}&answer`);
  await expect(page.locator("#aside")).toHaveText(
    /as move 2, interposing on .*[２３４]一.* is futile · the record's solution is the same/,
  );
  await page.goto(`#solve&${linkTo("4k4/9/4P4/9/9/9/9/9/9 b G 1", "G*4b")}&answer`);
  await expect(page.locator("#aside")).toHaveText("the record's solution is wrong");
  await expect(page.locator("#branches")).toHaveText("The record's solution▲４二金");
});

test("a problem with no mate shows the escape, and one with no king is refused", async ({ page }) => {
  await page.goto(`#solve&${linkTo("4k4/9/9/9/9/9/9/9/9 b P2r2b4g4s4n4l17p 1")}`);
  await expect(page.locator("#answer")).toHaveText("▲Black has no mate");
  await expect(page.locator("#branches")).toContainText("▲５二歩△");
  await press(page, "#another");
  await submit(page, "9/9/9/9/9/9/9/9/4K4 b G 1");
  await expect(page.locator("#fault")).toContainText("White has no king to mate");
});

test("a long search shows its progress, and can be stopped", async ({ page }) => {
  // ミクロコスモス, by 橋本孝治: a mate in 1,525.
  const sfen = "g1+P1k1+P+P+L/1p3P3/+R+p2pp1pl/1NNsg+p2+R/+b+nL+P1+p3/1P3ssP1/2P1+Ps2N/4+P1P1L/+B5G1g b - 1";
  await page.goto(`#solve&${linkTo(sfen)}`);
  await expect(page.locator("#aside")).toHaveText(/^[1-9][\d,]+ positions/);
  await page.locator("#proceed").click();
  await expect(page.locator("#answer")).toHaveText("Stopped");
  await expect.poll(() => page.workers().length).toBe(0);
});
