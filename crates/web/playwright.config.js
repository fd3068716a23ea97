import { defineConfig } from "@playwright/test";
import { LAUNCH } from "./tests/host.js";

const phone = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };

export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/pages.js",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  // A test that is about the service worker allows it.
  use: { launchOptions: LAUNCH, serviceWorkers: "block", locale: "en-GB" },
  projects: [
    { name: "desktop", use: { viewport: { width: 1280, height: 720 } } },
    { name: "phone", use: phone, grep: /@phone|pages\.test/ },
  ],
});
