const { report } = require("../report.cjs");

module.exports = class Reporter {
  onTestResult(_test, { testFilePath, testExecError, testResults }) {
    if (testExecError) report(testFilePath, [], "failed");
    for (const { ancestorTitles, title, status, failing } of testResults) {
      const outcome = { passed: failing ? "skipped" : "passed", failed: "failed" }[status];
      report(testFilePath, [...ancestorTitles, title], outcome ?? "skipped");
    }
  }
};
