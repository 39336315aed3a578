// The built server in real Chromium.
import axe from "axe-core";
import { afterAll, expect } from "vitest";
import { startChromium } from "./browser.mjs";
import { launch } from "./team.ts";

const browser = await startChromium();
afterAll(() => browser.close());

/** `link` signs in. */
export async function serve({ onTestFinished }, root, env = {}, options = ["--port", "0"]) {
  const server = await launch(root, ["serve", ...options, "--json"], env);
  onTestFinished(server.kill);
  return { ...server, link: server.log().find(({ msg }) => msg === "dashboard").link };
}

/** One with no cookies. */
export async function newBrowser({ onTestFinished }, options = {}) {
  const context = await browser.newContext(options);
  onTestFinished(() => context.close());
  context.setDefaultTimeout(60_000);
  return context;
}

export async function visit({ onTestFinished }, root, env = {}) {
  const server = await serve({ onTestFinished }, root, env);
  const context = await newBrowser({ onTestFinished });
  const page = await context.newPage();
  const [requested, complaints] = [[], []];
  page.on("request", (request) => requested.push(request.url()));
  page.on(
    "console",
    (message) =>
      message.type() === "error" &&
      !/status of 4\d\d/.test(message.text()) &&
      complaints.push(message.text()),
  );
  page.on("dialog", (dialog) => complaints.push(dialog.message()));
  const { link } = server;
  await page.goto(link);
  await page.getByRole("heading", { name: "Inbox" }).waitFor();

  async function click(role, name) {
    await page.getByRole(role, { name }).first().click();
    await page.waitForLoadState();
  }
  /** The badge beside "Now". The same word may come earlier among the events. */
  const stands = (word) => page.getByRole("heading", { name: `Now ${word}` }).waitFor();
  const sees = (text) => page.getByText(text).first().waitFor();

  /** Wide and light, then narrow and dark: no finding of axe's, and no sideways scrolling. */
  async function isAccessible() {
    await page.evaluate(axe.source);
    for (const [width, colorScheme] of [
      [360, "dark"],
      [1280, "light"],
    ]) {
      await page.setViewportSize({ width, height: 800 });
      await page.emulateMedia({ colorScheme });
      const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
      expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(width);
    }
  }
  return { server, page, context, link, requested, complaints, click, sees, stands, isAccessible };
}
