// Plain JavaScript, so that scripts can use it too.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

// The headless shell is the build that Playwright itself would install, and it starts the quickest.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

export function findChromium() {
  const lookUp = NAMES.map((name) => `command -v ${name}`).join(" || ");
  return execFileSync("sh", ["-c", lookUp], { encoding: "utf8" }).trim();
}

export const startChromium = () => chromium.launch({ executablePath: findChromium() });
