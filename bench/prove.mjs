// Replays a project's last commits through `prove`, each on its parent:
//   node bench/prove.mjs <repository> <commits> [<line that installs its dependencies>]
// A commit that is refused only for want of a failing test is tried again as a refactor, as its author could.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { prove } from "../dist/index.js";

const [source, count, install] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "routelock-bench-"));
process.env.XDG_STATE_HOME = join(scratch, "state");
const cwd = join(scratch, "project");
const git = (...args) => execFileSync("git", ["-C", cwd, ...args], { encoding: "utf8" }).trim();
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const heldIn = ({ findings }) => findings.filter(({ status }) => status === "block" || status === "unknown");

function secondsOf(line) {
  const began = performance.now();
  spawnSync(line, { cwd, shell: true, stdio: "ignore", env: { ...process.env, CI: "true" } });
  return (performance.now() - began) / 1000;
}

/** Without the run on the base, which is kept from one proof to the next. */
async function timedProof(declaration) {
  const steps = [{ doing: "", at: performance.now() }];
  const onProgress = (doing) => steps.push({ doing, at: performance.now() });
  const verdict = await prove({ cwd, base: "HEAD^", declaration, onProgress });
  onProgress("");
  const lengths = steps
    .slice(0, -1)
    .map(({ doing, at }, index) => (doing === "the checks on the base" ? 0 : steps[index + 1].at - at));
  return { ...verdict, seconds: lengths.reduce((sum, each) => sum + each) / 1000 };
}

try {
  execFileSync("git", ["clone", "--quiet", source, cwd]);
  const commits = git("rev-list", "--first-parent", "--reverse", `--max-count=${count}`, "HEAD").split("\n");
  const rows = [];
  for (const commit of commits) {
    git("checkout", "--quiet", "--force", commit);
    const needsInstall =
      rows.length === 0 || /lock|pyproject/.test(git("diff", "--name-only", "HEAD^", "HEAD"));
    if (install && needsInstall) secondsOf(install);
    git("checkout", "--quiet", ".");
    git("clean", "--quiet", "--force", "-d");

    const proof = await timedProof();
    const held = heldIn(proof);
    const wantsTest = held.some(({ check, status }) => check === "fails-without" && status === "block");
    const second = wantsTest ? await timedProof({ is: "refactor" }) : undefined;
    const asRefactor = second?.result;
    // A patch that leaves the code alone costs one run at most, and would flatter the median.
    const changesCode = proof.findings.some(({ check }) => check === "fails-without");
    const plain = changesCode ? proof.checks.map(secondsOf).reduce((sum, each) => sum + each, 0) : 0;
    rows.push({ result: proof.result, asRefactor, plain, ratio: plain && proof.seconds / plain });

    const cost = plain ? `, ${proof.seconds.toFixed(1)} s against ${plain.toFixed(1)} s` : "";
    console.log(
      `${git("log", "-1", "--format=%h %s")}: ${proof.result}${asRefactor ? `, and as a refactor ${asRefactor}` : ""}${cost}`,
    );
    for (const { subject = "", says } of [...held, ...(second ? heldIn(second) : [])])
      console.log(`    ${subject} ${says}`);
  }

  const those = (result) => rows.filter((row) => row.result === result).length;
  const ran = rows.filter(({ plain }) => plain > 0);
  console.table({
    commits: rows.length,
    proved: those("proved"),
    refused: those("refused"),
    "of those, proved as a refactor": rows.filter(({ asRefactor }) => asRefactor === "proved").length,
    "left to the owner": those("undecided"),
    "changed code": ran.length,
    "plain run, median seconds": median(ran.map(({ plain }) => plain))?.toFixed(1),
    "proof in plain runs, median": median(ran.map(({ ratio }) => ratio))?.toFixed(1),
    "proof in plain runs, most": Math.max(...ran.map(({ ratio }) => ratio)).toFixed(1),
    "Routelock's peak memory, MB": Math.round(process.resourceUsage().maxRSS / 1024),
  });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
