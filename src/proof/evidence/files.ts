// What a check leaves in its evidence folder, besides test results.
import type { Picture } from "../../core/evidence.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { few } from "../findings.ts";
import type { Measure } from "./measures.ts";
import type { Scan } from "./sarif.ts";

export type Content =
  | { readonly is: "scan"; readonly scan: Scan }
  | { readonly is: "screenshot"; readonly picture: Picture }
  | { readonly is: "measures"; readonly measures: readonly Measure[] }
  | { readonly is: "unreadable"; readonly why: string };

export type EvidenceFile = Content & {
  /** Which of the checks left it, counted from 0. */
  readonly from: number;
  /** Its path within the folder. */
  readonly file: string;
};

export type FileOf<Kind extends Content["is"]> = Extract<EvidenceFile, { is: Kind }>;

export interface Sides {
  readonly base: readonly EvidenceFile[];
  readonly head: readonly EvidenceFile[];
}

export function filesOf<Kind extends Content["is"]>(kind: Kind, files: readonly EvidenceFile[]) {
  return files.filter((each): each is FileOf<Kind> => each.is === kind);
}

export function twinOf<File extends EvidenceFile>({ from, file }: EvidenceFile, others: readonly File[]) {
  return others.find((other) => other.from === from && other.file === file);
}

/** Whatever keeps a file from being compared is for the owner, since it may hide a change for the worse. */
export function judgeFiles({ base, head }: Sides): Finding[] {
  const about = ({ file }: EvidenceFile) => findingsOf("evidence", file).unknown;
  const unreadable = filesOf("unreadable", head).map((each) =>
    about(each)(`It cannot be read: ${each.why}.`, "Mend the check that writes it."),
  );
  const gone = base
    .filter((each) => each.is !== "unreadable" && !twinOf(each, head))
    .map((each) =>
      about(each)(
        "The checks leave it on the base, and no longer do.",
        "Bring it back, or have the owner accept its loss.",
      ),
    );
  const alone = filesOf("unreadable", base)
    .filter((each) => (twinOf(each, head)?.is ?? "unreadable") !== "unreadable")
    .map((each) =>
      about(each)(
        `There is nothing to compare it with. The base's cannot be read: ${each.why}.`,
        "The owner has to judge it by itself.",
      ),
    );
  return [unreadable, gone, alone].flatMap(few);
}
