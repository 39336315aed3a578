import { expect, test } from "@playwright/test";
import { openWith } from "./page.js";

test("lists what was added", async ({ page }) => {
  await openWith(page, ["Milk", "Bread"]);
  await expect(page.getByRole("listitem")).toHaveText(["Milk", "Bread"]);
});

test("counts what is left to buy", async ({ page }) => {
  await openWith(page, ["Milk", "Bread"]);
  await page.getByLabel("Milk").check();
  await expect(page.getByRole("status")).toHaveText("1 to buy");
});
