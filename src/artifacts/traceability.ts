import { asFields, wordField } from "../markdown/fields.ts";
import { type ItemFolder, readArtifact } from "./artifact.ts";
import { type Backing, backingOf, type SeenTests } from "./cases.ts";
import { idsOf, type NumberedEntry, provedBy, readEntries } from "./entries.ts";
import { FILES } from "./files.ts";
import type { Prefix } from "./ids.ts";
import { readTestPlan } from "./test-plan.ts";

/** A requirement, a criterion that proves it, and the cases that test that. */
export interface Thread {
  readonly requirement: NumberedEntry;
  readonly criterion: NumberedEntry;
  /** `result` is the tester's, and empty until there is a report. */
  readonly cases: readonly { readonly id: string; readonly result: string; readonly backing: Backing }[];
}

/** For an analysis that has passed its gate, in which every requirement has a thread. */
export function threadsOf(folder: ItemFolder, seen?: SeenTests): Thread[] {
  function entries(name: string, type: string, prefix: Prefix): NumberedEntry[] {
    const { artifact } = readArtifact(folder, name, type);
    return artifact ? readEntries(artifact.document, prefix).entries : [];
  }
  const criteria = entries(FILES.criteria, "acceptance-criteria", "AC");
  const { cases = [] } = readTestPlan(folder);
  const backing = seen && backingOf(folder, seen);
  const results =
    asFields(readArtifact(folder, FILES.report, "test-report").artifact?.fields.get("results")) ?? new Map();

  const requirements = entries(FILES.trz, "trz", "REQ");
  const ids = idsOf(requirements);
  return requirements.flatMap((requirement) =>
    criteria
      .filter((criterion) => provedBy(criterion, ids).includes(requirement.id))
      .map((criterion) => ({
        requirement,
        criterion,
        cases: cases
          .filter(({ covers }) => covers.includes(criterion.id))
          .map(({ id }) => ({
            id,
            result: wordField(results, id.toLowerCase()),
            backing: backing?.get(id) ?? "word",
          })),
      })),
  );
}
