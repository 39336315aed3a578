import { type Finding, findingsOf } from "../core/verdict.ts";
import { secretsShapedIn } from "../secrets/shapes.ts";
import { few } from "./findings.ts";
import { isTestPath } from "./kinds.ts";

// The password of a database beside the program, or of a host that cannot exist.
const LOCAL_ADDRESS =
  /@([\w-]+|127\.[\d.]+|\[::1\]|[\w.-]*\b(example\.\w+|\.test|\.invalid|\.local(host)?))([:/?]|$)/;
const SAID_MADE_UP = /made[ -]up/i;

interface Hunk {
  readonly commit: string;
  readonly path: string;
  readonly line: number;
  readonly added: string[];
}

/** `log` is git's, with patches without context, and each commit's id after a line "commit". */
function hunksIn(log: string): { hunks: Hunk[]; removed: string } {
  const [hunks, removed]: [Hunk[], string[]] = [[], []];
  for (const file of log.split(/^(?=commit \w+$|diff --git )/m).reduce(withCommits, [])) {
    const path = /^\+\+\+ "?b\/(.*?)"?\t?$/m.exec(file.text)?.[1] ?? "";
    for (const hunk of file.text.split(/^(?=@@ )/m).slice(1)) {
      const [header = "", ...lines] = hunk.split("\n");
      const those = (sign: string) =>
        lines.filter((line) => line.startsWith(sign)).map((line) => line.slice(1));
      hunks.push({ commit: file.commit, path, line: Number(/\+(\d+)/.exec(header)?.[1]), added: those("+") });
      removed.push(those("-").join("\n"));
    }
  }
  return { hunks, removed: removed.join("\n") };
}

function withCommits(parts: { commit: string; text: string }[], text: string) {
  parts.push({ commit: /^commit (\w+)/.exec(text)?.[1] ?? parts.at(-1)?.commit ?? "", text });
  return parts;
}

interface SecretFacts {
  /** Of each commit that would land. */
  readonly log: string;
  /** Of the whole patch. What this removes was on the base already. */
  readonly whole: string;
  /** Values that are known to be real. */
  readonly known: readonly string[];
}

/** No finding repeats a secret. */
export function judgeSecrets({ log, whole, known }: SecretFacts): Finding[] {
  const patch = hunksIn(whole);
  const seen = new Set<string>();
  const findings = [...patch.hunks, ...hunksIn(log).hunks].flatMap((hunk) => {
    const text = hunk.added.join("\n");
    const real = known.flatMap((value) =>
      text.includes(value)
        ? { kind: "", start: text.indexOf(value), end: text.indexOf(value) + value.length }
        : [],
    );
    return [...real, ...secretsShapedIn(text)].flatMap(({ kind, start, end }) => {
      const secret = text.slice(start, end);
      if (seen.has(`${hunk.path} ${secret}`) || patch.removed.includes(secret) || LOCAL_ADDRESS.test(secret))
        return [];
      seen.add(`${hunk.path} ${secret}`);
      return findingFor(hunk, text.slice(0, start).split("\n").length - 1, kind);
    });
  });
  return few(findings.toSorted((one, other) => one.status.localeCompare(other.status)));
}

function findingFor({ commit, path, line, added }: Hunk, offset: number, kind: string): Finding {
  const { block, unknown } = findingsOf("secrets", `${path}:${line + offset}`);
  const what = kind ? `what looks like a secret (${kind})` : "one of your own secrets";
  const says = commit
    ? `Commit ${commit.slice(0, 10)} adds ${what}. It stays in the history, though a later one takes it out.`
    : `It adds ${what}.`;
  const isSaidMadeUp = SAID_MADE_UP.test(added.slice(Math.max(offset - 1, 0), offset + 1).join("\n"));
  if (kind && (isTestPath(path) || isSaidMadeUp))
    return unknown(says, "If it is made up, the owner can accept it.");
  return block(
    says,
    `Take it out of every commit, and revoke it.${kind ? ' If it is not real, write "made up" in a comment beside it.' : ""}`,
  );
}
