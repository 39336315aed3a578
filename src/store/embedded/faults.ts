// Tells a machine that cannot run the store from a store that is damaged. Only the second is a reason to rebuild it.
import { Problem, problem } from "../../core/problem.ts";
import { findingsOf } from "../../core/verdict.ts";

/** `signs` are Node's codes, PostgreSQL's, and the words of the C library and of V8. */
const CAUSES = [
  {
    signs: /\b(ENOSPC|EDQUOT|53100)\b|No space left on device|quota exceeded/i,
    says: "its disk is full",
    fix: "Free some space there",
  },
  {
    signs: /\bEFBIG\b|File too large/,
    says: "a file has reached the limit on its size",
    fix: "Raise that limit (ulimit -f)",
  },
  {
    signs: /\b(EROFS|EACCES|EPERM)\b|Read-only file system|Permission denied/,
    says: "it is read-only, or not this user's to write",
    fix: "Make that folder and all that is in it writable",
  },
  {
    signs: /\b(ENOMEM|53200)\b|out of memory|(could not|cannot) allocate|allocation failed/i,
    says: "there is too little memory",
    fix: "Free some memory, or raise this process's limit (ulimit -v)",
  },
  {
    signs: /\b(EMFILE|ENFILE)\b/,
    says: "too many files are open",
    fix: "Raise that limit (ulimit -n)",
  },
  { signs: /\bEIO\b/, says: "its disk reports an input/output error", fix: "Check the disk" },
];

/** Undefined unless `report`, an error's code or a program's output, shows that the machine is at fault. */
export function machineFault(report: string, folder: string, detail = report): Problem | undefined {
  const cause = CAUSES.find(({ signs }) => signs.test(report));
  return (
    cause &&
    problem(
      "store",
      `Cannot use the store in ${folder}: ${cause.says}.`,
      `${cause.fix}, and try again.`,
      detail,
    )
  );
}

export class Damage extends Problem {
  constructor(folder: string, detail: string) {
    const fix = "Rebuild it from its snapshots with: routelock store restore";
    super([findingsOf("store").block(`The store in ${folder} is damaged.`, fix, detail)]);
  }
}

// By SQLSTATE: corrupt data, a corrupt index, a missing file.
const CORRUPT = /^(XX00[12]|58P01)$/;

/** A Problem where the cause is known, and otherwise `error` itself. */
export function explained(error: unknown, folder: string): unknown {
  if (error instanceof Problem || !(error instanceof Error)) return error;
  // Other messages may quote what a user wrote.
  const { code = error instanceof RangeError ? error.message : "" } = error as NodeJS.ErrnoException;
  if (CORRUPT.test(code)) return new Damage(folder, error.message);
  return machineFault(code, folder, error.message) ?? error;
}
