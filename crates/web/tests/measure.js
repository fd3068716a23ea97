// Measures the site in headless Chromium, on Linux: its download, a review's time and memory, and its speed.

import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { chromium } from "@playwright/test";
import { SITE } from "../build/paths.js";
import { BINARY, LAUNCH, LONG_GAME, serve } from "./host.js";

const ROUNDS = 7;

const [host, browser] = await Promise.all([serve(SITE), chromium.launch(LAUNCH)]);
const [page, session] = await Promise.all([browser.newPage(), browser.newBrowserCDPSession()]);
page.setDefaultTimeout(600_000);

/** The megabytes (PSS) of the whole browser and of its pages, and the seconds of CPU that its pages have used. */
async function usage() {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const pages = processInfo.filter(({ type }) => type === "renderer");
  const megabytes = (/** @type {{ id: number }[]} */ processes) =>
    processes.reduce(
      (sum, { id }) => sum + Number(readFileSync(`/proc/${id}/smaps_rollup`, "utf8").match(/Pss:\s*(\d+)/)?.[1]) / 1024,
      0,
    );
  return {
    browser: megabytes(processInfo),
    pages: megabytes(pages),
    cpu: pages.reduce((sum, { cpuTime }) => sum + cpuTime, 0),
  };
}

async function measureReview() {
  const [before, start] = [await usage(), performance.now()];
  const seconds = () => ((performance.now() - start) / 1000).toFixed(1);
  const samples = [before];
  const sampler = setInterval(async () => samples.push(await usage()), 500);
  await page.setInputFiles("#file", LONG_GAME);
  await page.waitForSelector('#graph[data-known]:not([data-known="0"])');
  const first = seconds();
  await page.waitForSelector('#graph[data-known="121"]');
  const whole = seconds();
  await page.waitForSelector("#totals .card");
  const end = seconds();
  clearInterval(sampler);
  const most = (/** @type {"browser" | "pages"} */ part) =>
    Math.round(Math.max(...samples.map((sample) => sample[part])));
  console.log(
    `review: first graph ${first} s, whole graph ${whole} s, done ${end} s, CPU ${((await usage()).cpu - before.cpu).toFixed(1)} s`,
  );
  console.log(
    `memory at most: pages ${most("pages")} MB, whole browser ${most("browser")} MB (${Math.round(before.browser)} before)`,
  );
}

/** The nodes of a bench, and the CPU time of the page's whole process. @param {string} kernel */
async function benchInPage(kernel) {
  const before = await usage();
  await page.goto(`${host.url}#bench&kernel=${kernel}&run=${performance.now()}`);
  await page.locator("#message", { hasText: "Searching" }).waitFor();
  const text = await page.evaluate(
    () =>
      new Promise((resolve) => {
        const message = /** @type {Element} */ (document.querySelector("#message"));
        new MutationObserver(() => resolve(message.textContent)).observe(message, { childList: true });
      }),
  );
  return { nodes: Number.parseInt(text, 10), cpu: (await usage()).cpu - before.cpu };
}

async function benchInBinary() {
  const { stdout, stderr } = await promisify(execFile)("bash", ["-c", 'TIMEFORMAT="%U %S"; time "$0" bench', BINARY]);
  const [user, system] = stderr.split(" ").map(Number);
  return { nodes: Number(stdout.match(/(\d+) nodes/)?.[1]), cpu: user + system };
}

/** The two run at the same moment, and are judged by CPU time, so other work counts for little. @param {string} kernel */
async function measureBench(kernel) {
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await Promise.all([benchInPage(kernel), benchInBinary()]));
  for (const [index, name] of [`page, on ${kernel}`, "binary"].entries()) {
    const speeds = rounds.map((round) => Math.round(round[index].nodes / round[index].cpu));
    console.log(`bench in the ${name}: ${rounds[0][index].nodes} nodes; nodes a second of CPU: ${speeds.join(" ")}`);
  }
  const ratios = rounds.map(([inPage, inBinary]) => inBinary.cpu / inPage.cpu).sort((a, b) => a - b);
  console.log(`median ratio: ${ratios[ROUNDS >> 1].toFixed(2)}`);
}

const parts = process.argv.length > 2 ? process.argv.slice(2) : ["review", "simd128", "portable"];
await page.goto(host.url);
await page.evaluate(() => navigator.serviceWorker.ready);
console.log(`Chromium ${browser.version()}; first visit: ${host.sent()} bytes`);
for (const part of parts) await (part === "review" ? measureReview() : measureBench(part));
await browser.close();
host.close();
