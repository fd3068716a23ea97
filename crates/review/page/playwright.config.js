import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const chromium = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();

export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/setup.js",
  forbidOnly: true,
  workers: 1,
  timeout: 120_000,
  reporter: "list",
  use: { launchOptions: { executablePath: chromium, args: ["--disable-gpu", "--disable-quic"] } },
  projects: [
    { name: "desktop", use: { viewport: { width: 1280, height: 720 } } },
    { name: "phone", use: { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true } },
  ],
});
