import { HOST_FOLDERS } from "../../agents/host-files.ts";
import { CONFIG_FILE, OWN_FOLDER } from "../../config/files.ts";
import { isWithin } from "../../core/within.ts";
import { type Checkout, isPaperwork, layoutsOver } from "../../guard/places.ts";
import { BOUNDED_FILE } from "../../guard/protected.ts";
import { disk } from "../../system/file-view.ts";

/** Whether the code gate is about this path, leaving aside what git ignores. */
export function isSource(checkout: Checkout, path: string): boolean {
  if (/\.(md|log)$/i.test(path)) return false;
  const open = [...HOST_FOLDERS, ".git", BOUNDED_FILE, CONFIG_FILE, OWN_FOLDER];
  return (
    !open.some((folder) => isWithin(folder, path)) &&
    !layoutsOver(disk, checkout, path).some(
      (layout) => isPaperwork(layout, path) || isWithin(layout.plans, path),
    )
  );
}
