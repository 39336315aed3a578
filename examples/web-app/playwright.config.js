import { existsSync } from "node:fs";
import { defineConfig } from "@playwright/test";

// With none of these, Playwright uses the browser that it installed.
const browsers = [process.env.CHROME_BIN, "/usr/bin/chromium-headless-shell", "/usr/bin/chromium"];
const executablePath = browsers.find((path) => path && existsSync(path));

export default defineConfig({
  testDir: "test",
  // The server takes any free port. Playwright puts the captured address in the variable of that name.
  webServer: { command: "npm start", wait: { stderr: /(?<app_url>http:\/\/127\.0\.0\.1:\d+)\// } },
  use: {
    baseURL: process.env.APP_URL,
    viewport: { width: 640, height: 400 },
    launchOptions: { executablePath },
  },
});
