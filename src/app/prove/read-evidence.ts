// The project's code has written these folders, so nothing in them is trusted, and no link is followed.
import { join } from "node:path";
import { andThen, type Fact, present, unreadable } from "../../core/fact.ts";
import { filesBelow } from "../../core/file-view.ts";
import { decodeText, MAX_TEXT_BYTES } from "../../core/text.ts";
import type { Content, EvidenceFile } from "../../proof/evidence/files.ts";
import { readMeasures } from "../../proof/evidence/measures.ts";
import { readSarif } from "../../proof/evidence/sarif.ts";
import { disk } from "../../system/file-view.ts";
import { mask } from "../../system/masking.ts";
import { readPng } from "../../system/png.ts";
import { readBytes } from "../../system/text-file.ts";
import type { Pictures } from "./pictures.ts";

const MOST_FILES = 500;
const MAX_SARIF_BYTES = 64 * 2 ** 20;
const MAX_PNG_BYTES = 16 * 2 ** 20;
const EVIDENCE = /\.(sarif(\.json)?|png|bench\.json)$/i;

export function filesIn(folder: string, names: RegExp): string[] {
  if (disk.entry(folder)?.is !== "folder") return [];
  return [...filesBelow(disk, folder)].filter((name) => names.test(name)).sort();
}

function leftBytes(path: string, limit: number): Fact<Buffer> {
  return disk.entry(path)?.is === "link" ? unreadable("it is a link") : readBytes(path, limit);
}

export function leftText(path: string, limit: number): Fact<string> {
  return andThen(leftBytes(path, limit), decodeText);
}

interface Place {
  /** Where the check ran. */
  readonly tree: string;
  readonly folder: string;
  readonly from: EvidenceFile["from"];
  readonly pictures: Pictures;
}

export function readEvidence(place: Place): EvidenceFile[] {
  const { folder, from } = place;
  const whole = (why: string): EvidenceFile[] => [
    { from, file: "$ROUTELOCK_EVIDENCE_DIR", is: "unreadable", why },
  ];
  if (disk.entry(folder)?.is === "link") return whole("it is a link");
  // A link may stand for a folder of evidence.
  const isLink = (file: string) => disk.entry(join(folder, file))?.is === "link";
  const files = filesIn(folder, /./).filter((file) => EVIDENCE.test(file) || isLink(file));
  if (files.length > MOST_FILES) return whole(`it holds more than ${MOST_FILES} files`);
  return files.flatMap((file) => {
    const content = contentOf(join(folder, file), place);
    if (content.is === "absent") return [];
    return { from, file: mask(file), ...(content.is === "present" ? content.value : content) };
  });
}

function contentOf(path: string, { tree, pictures }: Place): Fact<Content> {
  if (/\.png$/i.test(path))
    return andThen(leftBytes(path, MAX_PNG_BYTES), (bytes) =>
      andThen(readPng(bytes), (png) => present({ is: "screenshot", picture: pictures.keep(bytes, png) })),
    );
  if (/\.bench\.json$/i.test(path))
    return andThen(andThen(leftText(path, MAX_TEXT_BYTES), readMeasures), (measures) =>
      present({ is: "measures", measures: measures.map((each) => ({ ...each, name: mask(each.name) })) }),
    );
  return andThen(leftText(path, MAX_SARIF_BYTES), (text) =>
    andThen(readSarif(text, { tree, mask: rememberingMask() }), (scan) => present({ is: "scan", scan })),
  );
}

/** A report repeats its paths and messages thousands of times. */
function rememberingMask(): (text: string) => string {
  const known = new Map<string, string>();
  return (text) => known.get(text) ?? known.set(text, mask(text)).get(text) ?? "";
}
