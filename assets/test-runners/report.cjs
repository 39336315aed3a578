// How every runner's part reports: a line of JSON for each test, in a file of this process's own.
const { appendFileSync } = require("node:fs");
const { join } = require("node:path");

/** `only` are the test files to run, or undefined for all. With `fail`, a runner is to exit 1 at once. */
const settings = JSON.parse(process.env.ROUTELOCK_PROOF ?? "{}");
const write = (record) =>
  appendFileSync(join(settings.folder, `${process.pid}.jsonl`), `${JSON.stringify(record)}\n`);

exports.settings = settings;

/** `names` are those of its suites and its own. None means that the file could not be loaded. */
exports.report = (file, names, outcome) => write({ file: file ?? "", name: names.join(" > "), outcome });

exports.started = (runner) => {
  write({ runner });
  if (settings.fail) process.exit(1);
};

/** A runner that one of the tests starts is not the project's, and must not be changed or counted. */
exports.leaveTestsAlone = () => Object.assign(process.env, settings.original);
