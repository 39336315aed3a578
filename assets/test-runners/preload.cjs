// Loaded into every Node process of a check. It adds our reporter to a test runner's arguments.
const { realpathSync } = require("node:fs");
const { leaveTestsAlone, settings, started } = require("./report.cjs");

// Mixed and emptied code is not tidy, and a linter that stops the script would keep its tests from running.
const LINTER =
  /\/node_modules\/(eslint|prettier|standard|semistandard|ts-standard|xo|oxlint|oxfmt|stylelint|@biomejs\/biome|publint|knip)\//;

function scriptOf(path) {
  try {
    return realpathSync(path);
  } catch {
    return "";
  }
}

function enter(script, args) {
  const runner = ["vitest", "jest", "mocha", "playwright"]
    .map((name) => require(`./${name}/start.cjs`))
    .find(({ program, runsTests }) => program.test(script) && (runsTests?.(args) ?? true));
  const onlyChecksTypes = /\/bin\/(vue-)?tsc(\.js)?$/.test(script) && args.includes("--noEmit");
  if (settings.isTrial && (LINTER.test(script) || onlyChecksTypes)) process.exit(0);
  if (!runner) return;

  started(runner.name);
  leaveTestsAlone();
  // Otherwise a snapshot that is missing is written, and passes.
  process.env.CI ||= "true";
  const only = settings.only?.filter((file) => file.startsWith(`${process.cwd()}/`));
  if (only?.length === 0) process.exit(0);
  runner.prepare?.();
  process.argv.splice(2, Infinity, ...runner.withOurs(args, only));
}

if (process.env.NODE_TEST_CONTEXT) require("./node/start.cjs").enterTestFile(scriptOf(process.argv[1]));
else if (require("node:worker_threads").isMainThread) enter(scriptOf(process.argv[1]), process.argv.slice(2));
