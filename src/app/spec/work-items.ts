import { join } from "node:path";
import { FILES, folderOf, WORK_ITEMS } from "../../artifacts/files.ts";
import { folderFaults, misnamed } from "../../artifacts/folder.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { readText } from "../../system/text-file.ts";
import { filesIn, foldersIn } from "./listing.ts";

export function checkWorkItems(root: string): { items: string[]; findings: Finding[] } {
  const folders = foldersIn(root, WORK_ITEMS)
    .filter((item) => !/^[._]/.test(item))
    .map((item) => ({
      item,
      names: filesIn(root, folderOf(item)).filter((name) =>
        /^(\d\d-.*|(?!readme\.|approval\.|\.)[^/]*)\.(md|ya?ml)$/i.test(name),
      ),
    }))
    .filter(({ names }) => names.length > 0);
  return {
    items: folders.map(({ item }) => item),
    findings: folders.flatMap(({ item, names }) => {
      const folder = folderOf(item);
      const files = new Map(names.map((name) => [name, readText(join(root, folder, name))]));
      const faults = [...misnamed({ item, files }), ...folderFaults({ item, files })];
      if (faults.length === 0)
        return findingsOf("work-item", `${folder}/${names[0]}:1`).pass(`The documents of ${item} are valid.`);
      return faults.map(({ subject = FILES.adrs, ...fault }) => ({
        ...fault,
        subject: `${folder}/${subject}${/:\d+$/.test(subject) ? "" : ":1"}`,
      }));
    }),
  };
}
