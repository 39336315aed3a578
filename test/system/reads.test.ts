import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { watchReads } from "../../src/system/reads.ts";
import { newFolder, read, write } from "../support/repository.ts";

test("a read is noticed, and only since the watch began", { tags: ["atime"] }, () => {
  const root = newFolder();
  write(root, { file: "text" });
  const wasRead = watchReads(join(root, "file"));
  expect(wasRead()).toBe(false);
  read(root, "file");
  expect([wasRead(), watchReads(join(root, "file"))()]).toEqual([true, false]);
});

test("what cannot be watched may have been read", () => {
  const root = newFolder();
  write(root, { file: "text", large: "x".repeat(5000) });
  symlinkSync("file", join(root, "link"));
  for (const name of ["link", "large", "missing"]) expect(watchReads(join(root, name))(), name).toBe(true);
});
