const { report, settings } = require("../report.cjs");

let hasLoaded = false;
// One file that cannot be loaded ends the whole run, with no word on which it was.
process.on(
  "exit",
  (code) => code !== 0 && !hasLoaded && !process.env.MOCHA_WORKER_ID && report("", [], "failed"),
);

/** `this` is the runner. */
exports.mochaGlobalSetup = function () {
  hasLoaded = true;
  const { suite } = this;
  for (const key of settings.only ? ["suites", "tests"] : [])
    suite[key] = suite[key].filter(({ file }) => settings.only.includes(file));
  for (const [event, outcome] of Object.entries({ pass: "passed", fail: "failed", pending: "skipped" }))
    this.on(event, (test) => report(test.file, test.titlePath(), outcome));
};
