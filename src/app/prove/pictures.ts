// Screenshots are kept as files under their digests, and results only name them.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Picture } from "../../core/evidence.ts";
import { sha256 } from "../../core/sha256.ts";
import { disk } from "../../system/file-view.ts";
import { writeWhole } from "../../system/files.ts";
import { ageOf, DAY_MS } from "../../system/time.ts";

/** Longer than any result that names one is used. */
const KEPT_MS = 7 * DAY_MS;

export type Pictures = ReturnType<typeof picturesIn>;

export function picturesIn(folder: string) {
  const fileOf = (picture: Picture) => join(folder, `${picture.sha256}.png`);
  return {
    folder,
    read: (picture: Picture): Buffer => readFileSync(fileOf(picture)),

    keep(bytes: Buffer, { width, height }: Omit<Picture, "sha256">): Picture {
      const picture = { sha256: sha256(bytes), width, height };
      writeWhole(fileOf(picture), bytes);
      return picture;
    },

    removeOld(): void {
      for (const name of disk.list(folder).keys())
        if (ageOf(join(folder, name)) > KEPT_MS) rmSync(join(folder, name), { force: true });
    },
  };
}
