import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeWhole } from "../../src/system/files.ts";
import { newFolder, write } from "../support/repository.ts";

test("a write that fails leaves no draft behind", () => {
  const folder = newFolder();
  write(folder, { "taken/file": "" });
  expect(() => writeWhole(join(folder, "taken"), "text")).toThrow(/EISDIR/);
  expect(readdirSync(folder)).toEqual(["taken"]);
});
