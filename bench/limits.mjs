// Each input at the limit that the manual states for it.
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { HOME, measure, times, write } from "./measure.mjs";

const MIB = 2 ** 20;

function filled(bytes, make, head = "") {
  const parts = [head];
  for (let size = head.length; ; ) {
    const part = make(parts.length);
    size += Buffer.byteLength(part);
    if (size > bytes) return parts.join("");
    parts.push(part);
  }
}
const lines = (count, make) => times(count, make).join("\n");
const project = (files) =>
  write(mkdtempSync(join(HOME, "project-")), Object.entries({ "routelock.json": "{}", ...files }));

const step = (n) => `## STEP_${n}\n\nMake part ${n} and check it.\n\n- WHEN part ${n} fails -> \`H_RED\`\n\n`;
const CARD = "# Parts\n\n## Entry\n\n> Go.\n\n## Stop\n\nEnd.\n\n- rule: at the end\n\n## Checkpoints\n\n";
const RULES = ["present tool `make` exit 0", "absent tool `git push`", "absent ask in step `STEP_1`"];
const checkpoint = (n) => `${n}. "Make part ${(n % 9) + 1} and check it".\n   - rule: ${RULES[n % 3]}\n`;
const call = (n) => `step: STEP_1\ntool: make part-${n} $FLAGS → exit=0\nwrite: out-${n}.txt\n`;
const change = (n) => `--- a/${n}.txt\n+++ b/${n}.txt\n@@ -0,0 +1,20 @@\n${"+A new line.\n".repeat(20)}`;

function simulator(files, args) {
  const usual = {
    "AGENTS.md": times(9, step).join(""),
    "card.md": CARD + times(9, checkpoint).join(""),
    "TRACE.md": call(1),
  };
  return measure(project({ ...usual, ...files }), ["sim", ...args], /PASS/);
}
const VERIFY = ["verify", "card.md", "--trace", "TRACE.md"];

function artifact(body) {
  const keys = "---\ntype: brd\nitem: RL-1\nstatus: ready\nversion: 1\n---\n\n";
  const root = project({ "docs/work-items/RL-1/01-brd.md": keys + body });
  return measure(root, ["spec", "check"], /^(?!.*Cannot read).*02-trz/s);
}

function specs(scopes, arrows, text) {
  const graph = lines(
    arrows,
    (n) => `  s${(n % (scopes - 2)) + 3} --> s${(n % (scopes - 2)) + (n < scopes ? 2 : 1)}`,
  );
  const table = `| Scope | Type |\n|-|-|\n${lines(scopes, (n) => `| s${n} | product |`)}`;
  const root = project({
    "specs/README.md": `## Scope Graph\n\n\`\`\`mermaid\ngraph TD\n${graph}\n\`\`\`\n\n## Scopes\n\n${table}\n`,
    "specs/s1/s1.spec.md": text,
  });
  return measure(root, ["spec", "check"], /^(?!.*Cannot read).*s1\.spec\.md/s);
}

const INPUTS = {
  "a trace of 20,000 lines": () => simulator({ "TRACE.md": times(6666, call).join("") }, VERIFY),
  "a trace of 16 MiB": () =>
    simulator(
      { "TRACE.md": filled(16 * MIB, (n) => `${call(n)}output: ${"A word. ".repeat(500)}\n`) },
      VERIFY,
    ),
  "a diff of 16 MiB": () => simulator({ diff: filled(16 * MIB, change) }, [...VERIFY, "--diff", "diff"]),
  "a card of 512 KiB, with 1,000 checkpoints": () =>
    simulator(
      {
        "card.md":
          CARD + times(1000, (n) => checkpoint(n).replace(". ", `. ${"It says so. ".repeat(36)}`)).join(""),
      },
      VERIFY,
    ),
  "a directive of 2 MiB": () => simulator({ "AGENTS.md": filled(2 * MIB, step) }, VERIFY),
  "an artifact with a list of 9,990 lines": () => artifact(lines(9_990, (n) => `- REQ-${n}: It is *so*.`)),
  "an artifact with a table of 9,990 lines": () =>
    artifact(`| Id | Text |\n|-|-|\n${lines(9_988, (n) => `| REQ-${n} | It is so. |`)}`),
  "an artifact with 9,990 paragraphs": () => artifact(lines(9_990, (n) => `REQ-${n}: It is **so**.\n`)),
  "a spec of 2 MiB": () =>
    specs(
      3,
      1,
      filled(2 * MIB, (n) => `## Part ${n}\n\nSee [it](#part-${n}).\n\n`),
    ),
  "a graph of 10,000 nodes and 20,000 arrows": () => specs(10_000, 19_990, ""),
};
console.table(Object.fromEntries(Object.entries(INPUTS).map(([name, timed]) => [name, timed()])));
