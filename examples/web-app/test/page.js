export async function openWith(page, names) {
  await page.goto("/");
  for (const name of names) {
    await page.getByRole("textbox", { name: "Item" }).fill(name);
    await page.getByRole("button", { name: "Add" }).click();
  }
}
