// These do not fail on what they find. Routelock compares it with the base, so only what a patch made worse counts.
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";
import { convertAxeToSarif } from "axe-sarif-converter";
import { leaveEvidence } from "../scripts/evidence.js";
import { openWith } from "./page.js";

test.beforeEach(async ({ page }) => {
  await openWith(page, ["Milk", "Bread"]);
  await expect(page.getByRole("listitem")).toHaveCount(2);
});

test("takes a screenshot", async ({ page }) => {
  // A button under the pointer has another colour.
  await page.mouse.move(0, 0);
  leaveEvidence("list.png", await page.screenshot({ animations: "disabled" }));
});

test("scans for accessibility", async ({ page }) => {
  const results = await new AxeBuilder({ page }).analyze();
  // The page's address has another port in each run, so findings are put down to its file.
  leaveEvidence("axe.sarif", JSON.stringify(convertAxeToSarif({ ...results, url: "public/index.html" })));
});
