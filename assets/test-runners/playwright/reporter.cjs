const { report } = require("../report.cjs");

const OWN_SERVER = `Routelock has the tests start their own server, whatever reuseExistingServer says.
One that is already running serves other code. Stop it, or add to pipeline: "sandbox": { "network": false }`;

function outcomeOf(test) {
  if (test.expectedStatus !== "passed") return "skipped";
  // "flaky" has passed within the retries that the project allows.
  return { expected: "passed", flaky: "passed", unexpected: "failed" }[test.outcome()] ?? "skipped";
}

/** The project's name comes first, so that a name still ends in the test's own title. */
function reportProject(project) {
  for (const file of project.suites)
    for (const test of file.allTests()) {
      const [_root, _project, _file, ...titles] = test.titlePath();
      report(file.location.file, [project.title, ...titles].filter(Boolean), outcomeOf(test));
    }
}

module.exports = class Reporter {
  projects = [];

  constructor() {
    // A Playwright that one of the tests starts is not the project's.
    delete process.env.PW_TEST_REPORTER;
  }

  printsToStdio() {
    return false;
  }

  onBegin(_config, root) {
    this.projects = root.suites;
  }

  /**
   * An error in no file, as of a web server that does not start, is left to the exit code. As a failed file it would
   * be excused when the base has it too, although no browser test ran.
   */
  onError({ location, message = "" }) {
    if (location && !location.file.includes("/node_modules/")) report(location.file, [], "failed");
    if (message.includes("is already used")) console.error(OWN_SERVER);
  }

  onEnd() {
    for (const project of this.projects) reportProject(project);
  }
};
